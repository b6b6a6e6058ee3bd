fairground: 1
title: Over quota, with pods too large to evict
about: >-
  The max of batch falls from 8 GPUs to 6, and each of its pods holds 4. YuniKorn never takes more than the
  excess, so it skips both pods, and does not try again.
scheduler: yunikorn
policy: quota-preemption
nodes:
  - {name: gpu, size: {gpu: 8, cpu: 32}}
queues:
  - {name: batch, capability: {gpu: 8}}
  - {name: batch, at: 20s, capability: {gpu: 6}}
jobs:
  - {name: train, queue: batch, pods: 2, min: 1, requests: {gpu: 4}}
expect:
  - {at: 50s, job: train, says: "4 GPU is more than the 2 left to preempt"}
  - {queue: batch, uses: {gpu: 8}, evictions: 0}
