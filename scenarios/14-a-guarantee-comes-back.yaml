fairground: 1
title: A guarantee comes back, a pod at a time
about: >-
  From YUNIKORN-2270. Speech is guaranteed three of eight busy GPUs, and gets them although sweep has a backlog.
  A node serves one preemptor at a time, so the evictions are a grace period apart.
scheduler: yunikorn
policy: guarantees
nodes:
  - {name: gpu, size: {gpu: 8, cpu: 64, memory: 64Gi}}
queues:
  - {name: speech, deserved: {gpu: 3}, capability: {gpu: 8}}
  - {name: sweep, capability: {gpu: 8}}
jobs:
  - {name: search, queue: sweep, pods: 16, min: 1, requests: {gpu: 1, cpu: 1, memory: 1Gi}}
  - {name: asr, at: 20s, queue: speech, pods: 3, min: 1, requests: {gpu: 1, cpu: 1, memory: 1Gi}}
expect:
  - {at: 49s, job: search, evictions: 0}
  - {at: 79s, job: search, evictions: 1}
  - {job: asr, running: 3}
  - {job: search, running: 5, evictions: 3}
