fairground: 1
title: Lowering a quota
scheduler: yunikorn
policy: guarantees
nodes:
  - {name: node, size: {cpu: 8}}
queues:
  - {name: ingest, capability: {cpu: 8}}
  - {name: ingest, at: 20s, capability: {cpu: 5}}
jobs:
  - {name: load, queue: ingest, pods: 8, min: 1, requests: {cpu: 1}}
lesson:
  - say: >-
      Ingest has a max of 8 CPUs, and uses them all. At 00:20 an operator lowers that max to 5.
    at: 10s
    highlight: [ingest]
  - say: >-
      How many pods of load will run in the end?
    highlight: [load]
    choices: ["8", "5", "None"]
    answer: 1
    then: >-
      By default a max only refuses new pods. Those that run are left alone, however long the queue stays
      above it.
  - say: >-
      Quota preemption changes that. It needs two settings: the partition's switch, and a delay for the queue.
      Either alone does nothing.
    highlight: [ingest]
  - say: >-
      In the Policy tab, have the new max enforced.
    highlight: [ingest]
    goal:
      - {job: load, running: 5, evictions: 3}
    solution: [policy.preemption.quotapreemptionenabled=true, policy.quota.preemption.delay=30s]
expect:
  - {at: 10s, job: load, running: 8}
  - {job: load, running: 8, evictions: 0}
