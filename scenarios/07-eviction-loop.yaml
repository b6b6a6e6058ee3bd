fairground: 1
title: An eviction that never ends
about: >-
  Reclaim evicts a pod of team A for team B, but reserves nothing. The pod comes back, team A's higher queue
  priority puts it first in allocate, and it takes the room again. So it goes on, for ever.
scheduler: volcano
policy: capacity
nodes:
  - {name: gpu, size: {gpu: 4, cpu: 32, memory: 256Gi}}
queues:
  - {name: team-a, deserved: {gpu: 2}, priority: 1}
  - {name: team-b, deserved: {gpu: 2}}
jobs:
  - {name: train, queue: team-a, pods: 4, min: 1, requests: {gpu: 1}, grace: 10s}
  - {name: eval, at: 5s, queue: team-b, requests: {gpu: 1}}
expect:
  - {loop: 10s}
  - {job: eval, running: 0}
