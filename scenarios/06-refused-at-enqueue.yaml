fairground: 1
title: Refused at enqueue
about: >-
  The job's minimum is more than its queue can have, so it is never admitted and its pods are never made.
  Volcano's event names the short resources. The step also gives their amounts.
scheduler: volcano
policy: proportion
nodes:
  - {name: a100, size: {cpu: 32, memory: 256Gi, nvidia.com/a100: 8}}
  - {name: t4, size: {cpu: 32, memory: 128Gi, nvidia.com/t4: 4}}
queues:
  - {name: research, capability: {cpu: 16, nvidia.com/a100: 4, nvidia.com/t4: 4}}
jobs:
  - {name: notebook, queue: research, requests: {cpu: 4, memory: 8Gi, nvidia.com/a100: 1}}
  - name: train
    at: 5s
    queue: research
    roles:
      - {name: trainer, pods: 4, requests: {cpu: 3, memory: 16Gi, nvidia.com/a100: 1}}
      - {name: loader, pods: 2, requests: {cpu: 1, memory: 4Gi, nvidia.com/t4: 1}}
expect:
  - {job: notebook, running: 1}
  - job: train
    phase: Pending
    running: 0
    says:
      - 14 CPU on top of 4 exceeds the 16
      - 4 nvidia.com/a100 on top of 1 exceeds the 4
      - "queue resource quota insufficient: insufficient cpu, insufficient nvidia.com/a100"
