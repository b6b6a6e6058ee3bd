fairground: 1
title: Only preemptable pods may borrow
about: >-
  A proposal that no Volcano release has: a pod may take its queue above what it deserves only if it may be
  evicted. Team A's protected pods stop at five GPUs, and team B starts without any eviction.
scheduler: volcano
policy: capacity
variants: [only-preemptable-borrow]
nodes:
  - {name: gpu, count: 2, size: {gpu: 5, cpu: 32, memory: 256Gi}}
queues:
  - {name: team-a, deserved: {gpu: 5}, capability: {gpu: 10}}
  - {name: team-b, deserved: {gpu: 5}, capability: {gpu: 10}}
jobs:
  - {name: train, queue: team-a, pods: 10, min: 1, requests: {gpu: 1, cpu: 2}, preemptable: false}
  - {name: eval, at: 10s, queue: team-b, pods: 5, requests: {gpu: 1, cpu: 2}}
expect:
  - {job: train, running: 5, waiting: 5, evictions: 0}
  - {at: 11s, job: eval, running: 5}
  - {variants: [], job: eval, running: 0}
