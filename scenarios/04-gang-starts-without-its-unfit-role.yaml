fairground: 1
title: A gang starts without its unfit role
about: >-
  The job needs any two of its three pods. Its first, the chief, fits no node, but allocate goes on and the
  two workers make up the gang. Under the variant stop-at-first-unfit-pod, as in v1.9, nothing starts.
scheduler: volcano
policy: |
  actions: "enqueue, allocate"
  tiers:
  - plugins:
    - name: priority
    - name: gang
  - plugins:
    - name: predicates
nodes:
  - {name: node, size: {cpu: 8, memory: 32Gi}}
jobs:
  - name: train
    min: 2
    roles:
      - {name: chief, pods: 1, requests: {cpu: 16}, priority: 10}  # its priority puts it first
      - {name: worker, pods: 2, requests: {cpu: 2}}
expect:
  - {job: train, running: 2, waiting: 1, says: train-chief-0 fits no node}
  - {variants: [stop-at-first-unfit-pod], job: train, running: 0, waiting: 3}
