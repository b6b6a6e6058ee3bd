fairground: 1
title: The enqueue gate
scheduler: volcano
policy: |
  actions: "enqueue, allocate, reclaim"
  tiers:
  - plugins:
    - name: gang
      enableReclaimable: false
    - name: overcommit
    - name: capacity
    - name: predicates
nodes:
  - {name: gpu, size: {gpu: 10}}
queues:
  - {name: team-a, deserved: {gpu: 5}}
  - {name: team-b, deserved: {gpu: 5}}
jobs:
  - {name: train, queue: team-a, pods: 10, min: 1, requests: {gpu: 1}}
  - {name: eval, at: 10s, queue: team-b, pods: 4, requests: {gpu: 1}}
lesson:
  - say: >-
      A job must pass enqueue before any other action sees it. Here the overcommit plugin guards that gate: it
      admits jobs up to 1.2 times the cluster.
    at: 5s
    highlight: [team-a]
  - say: >-
      Team A borrows half the cluster, with pods that may be evicted. Team B submits eval, which needs 4 GPUs
      and is within its share. What happens?
    highlight: [team-b]
    choices: ["Reclaim evicts for it", "It is admitted, and waits", "It is not admitted"]
    answer: 3
    then: >-
      Only 2 GPUs are left under the overcommit limit, so eval stays Pending. Reclaim never sees it, and its
      pods are never made.
  - say: >-
      Click eval. The answer names the gate, and also what would happen behind it.
    highlight: [eval]
  - say: >-
      Change the policy, so that eval starts.
    highlight: [eval]
    goal:
      - {job: eval, running: 4}
      - {job: train, running: 6}
    solution: [policy.overcommit.enableJobEnqueued=false]
expect:
  - {at: 5s, job: train, running: 10}
  - {job: eval, phase: Pending, says: "exceeds the 2 left in 1.2 times the cluster"}
  - {evictions: 0}
