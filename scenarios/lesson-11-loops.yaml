fairground: 1
title: Eviction loops
scheduler: volcano
policy: capacity
nodes:
  - {name: gpu, size: {gpu: 4}}
queues:
  - {name: team-a, deserved: {gpu: 2}, priority: 1}
  - {name: team-b, deserved: {gpu: 2}}
jobs:
  - {name: train, queue: team-a, pods: 4, min: 1, requests: {gpu: 1}, grace: 10s}
  - {name: eval, at: 5s, queue: team-b, requests: {gpu: 1}}
lesson:
  - say: >-
      Team A holds all 4 GPUs and deserves 2. Its queue also has the higher priority, which puts it first in
      allocate.
    at: 3s
    highlight: [team-a]
  - say: >-
      Team B submits eval, and reclaim evicts a pod of train for it. Who gets the GPU once that pod has gone?
    highlight: [team-b]
    choices: ["Eval", "Train's replacement", "Nobody"]
    answer: 2
    then: >-
      An eviction reserves nothing. In the next allocate team A goes first, and takes the GPU again. So
      reclaim evicts again, every 10s, for ever.
  - say: >-
      A loop needs two rules that disagree: one picks the victim, and another picks who goes next. Each round
      throws away the victim's work.
    highlight: [train]
  - say: >-
      End the loop: eval runs, after a single eviction.
    highlight: [team-a]
    goal:
      - {job: eval, running: 1}
      - {evictions: 1}
    solution: [queues.team-a.priority=0]
expect:
  - {at: 3s, job: train, running: 4}
  - {loop: 10s}
  - {job: eval, running: 0}
