fairground: 1
title: Tiers, and who picks the victims
scheduler: volcano
policy: |
  actions: "enqueue, allocate, reclaim"
  tiers:
  - plugins:
    - name: gang
  - plugins:
    - name: capacity
    - name: predicates
nodes:
  - {name: gpu, size: {gpu: 8}}
queues:
  - {name: owner, deserved: {gpu: 6}}
  - {name: guest, deserved: {gpu: 4}}
jobs:
  - {name: train, queue: owner, pods: 8, min: 1, requests: {gpu: 1}}
  - {name: eval, at: 10s, queue: guest, pods: 4, requests: {gpu: 1}}
lesson:
  - say: >-
      Plugins stand in tiers. Reclaim asks them which pods may go, a tier at a time, and the first tier that
      names any pod decides. Here gang is in the first tier, and capacity in the second.
    at: 5s
    highlight: [owner]
  - say: >-
      Owner holds 8 GPUs and deserves 6. Guest will ask for 4 at once. How many will owner be left with?
    highlight: [owner]
    choices: ["8", "6", "4"]
    answer: 3
    then: >-
      Gang approves every pod above the minimum of train, so capacity is never asked. Nothing protects the 6
      that owner deserves.
  - say: >-
      Within one tier, a pod may go only if every plugin there agrees. A plugin whose enableReclaimable is off
      is not asked.
    highlight: [train]
  - say: >-
      Change the policy, so that capacity has its say. Then eval cannot get enough, and nothing is evicted.
    highlight: [owner]
    goal:
      - {job: train, running: 8, evictions: 0}
      - {job: eval, phase: Inqueue}
    solution: [policy.gang.enableReclaimable=false]
expect:
  - {at: 5s, job: train, running: 8}
  - {job: train, running: 4, evictions: 4}
  - {job: eval, running: 4}
