fairground: 1
title: YuniKorn's guarantees and fences
scheduler: yunikorn
policy: guarantees
nodes:
  - {name: gpu, count: 2, size: {gpu: 2}}
queues:
  - {name: research}
  - {name: product, deserved: {gpu: 2}, properties: {preemption.policy: fence}}
  - {name: search, parent: product, deserved: {gpu: 2}}
jobs:
  - {name: sweep, queue: research, pods: 4, min: 1, requests: {gpu: 1}}
  - {name: rank, at: 10s, queue: search, pods: 2, min: 1, requests: {gpu: 1}}
lesson:
  - say: >-
      In YuniKorn a guarantee holds nothing back: research has taken all 4 GPUs. It only lets a queue that is
      below it preempt, once a pod has waited a while.
    at: 5s
    highlight: [research]
  - say: >-
      Search is guaranteed 2 GPUs, and its parent, product, has a preemption fence. How many pods of rank will
      start?
    highlight: [product]
    choices: ["None", "1", "2"]
    answer: 1
    then: >-
      A fence keeps the pods inside it from looking for victims outside. It does not protect them: it works
      only one way.
  - say: >-
      Use a fence where one tenant's queues may take from each other, but not from other tenants.
    highlight: [product]
  - say: >-
      Let search get its guarantee. The fence is under More settings.
    highlight: [product]
    goal:
      - {job: rank, running: 2}
      - {job: sweep, running: 2}
    solution: [queues.product.properties.preemption.policy=default]
expect:
  - {at: 5s, job: sweep, running: 4}
  - {job: rank, running: 0, says: fence}
  - {evictions: 0}
