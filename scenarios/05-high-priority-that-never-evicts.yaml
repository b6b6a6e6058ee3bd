fairground: 1
title: High priority that never evicts
about: >-
  The job vip has preemptionPolicy Never, so it waits beside pods that it outranks. When room comes free it
  goes before the older job of its own queue, but after team B, whose share is lower. Under the variant
  ignore-preemption-policy, as in v1.10, it evicts.
scheduler: volcano
policy: |
  actions: "enqueue, allocate, preempt"
  tiers:
  - plugins:
    - name: priority
    - name: gang
    - name: conformance
  - plugins:
    - name: predicates
    - name: capacity
      enableJobEnqueued: false  # or a full queue would keep vip from being admitted at all
    - name: nodeorder
nodes:
  - {name: node, size: {cpu: 8, memory: 32Gi}}
queues:
  - {name: team-a, deserved: {cpu: 4}}
  - {name: team-b, deserved: {cpu: 4}}
jobs:
  - {name: service, queue: team-a, pods: 2, min: 1, requests: {cpu: 2}, priority: 10}
  - {name: short, queue: team-a, requests: {cpu: 2}, priority: 10, duration: 20s}
  - {name: long, queue: team-a, requests: {cpu: 2}, priority: 10, duration: 40s}
  - {name: early, at: 5s, queue: team-a, requests: {cpu: 2}, priority: 10}
  - {name: vip, at: 8s, queue: team-a, requests: {cpu: 2}, priority: 1000, preempts: false}
  - {name: other, at: 10s, queue: team-b, requests: {cpu: 2}}
expect:
  - {at: 15s, job: vip, running: 0, says: preemptionPolicy is Never}
  - {at: 21s, job: other, running: 1}
  - {at: 21s, job: vip, running: 0}
  - {at: 41s, job: vip, running: 1}
  - {job: early, running: 0}
  - {evictions: 0}
  - {variants: [ignore-preemption-policy], at: 10s, job: service, evictions: 1}
