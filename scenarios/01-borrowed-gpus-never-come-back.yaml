fairground: 1
title: Borrowed GPUs that never come back
about: >-
  Two teams deserve five GPUs each and may borrow all ten. Team A takes all ten with pods that may not be
  evicted, so reclaim finds no victim and team B never starts. Let train be evicted, and B gets its five.
scheduler: volcano
policy: capacity
nodes:
  - {name: gpu, count: 2, size: {gpu: 5, cpu: 32, memory: 256Gi}}
queues:
  - {name: team-a, deserved: {gpu: 5}, capability: {gpu: 10}}
  - {name: team-b, deserved: {gpu: 5}, capability: {gpu: 10}}
jobs:
  - {name: train, queue: team-a, pods: 10, min: 1, requests: {gpu: 1, cpu: 2}, preemptable: false}
  - {name: eval, at: 10s, queue: team-b, pods: 5, requests: {gpu: 1, cpu: 2}}
expect:
  - {job: train, running: 10, evictions: 0}
  - {job: eval, running: 0, waiting: 5, phase: Inqueue, says: "preemptable: false"}
