fairground: 1
title: Borrowed GPUs that come back
about: >-
  Team A borrows all ten GPUs, but its pods may be evicted. When team B asks for the five that it deserves,
  reclaim evicts five of them, and B starts once their 30 seconds of grace are over.
policy: capacity
nodes:
  - {name: gpu, count: 2, size: {gpu: 5, cpu: 32, memory: 256Gi}}
queues:
  - {name: team-a, deserved: {gpu: 5}, capability: {gpu: 10}}
  - {name: team-b, deserved: {gpu: 5}, capability: {gpu: 10}}
jobs:
  - {name: train, queue: team-a, pods: 10, min: 1, requests: {gpu: 1, cpu: 2}}
  - {name: eval, at: 10s, queue: team-b, pods: 5, requests: {gpu: 1, cpu: 2}}
expect:
  - {at: 9s, queue: team-a, uses: {gpu: 10}}
  - {at: 40s, job: eval, running: 0}
  - {at: 41s, job: eval, running: 5}
  - {job: train, running: 5, waiting: 5, evictions: 5}
