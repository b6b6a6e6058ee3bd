fairground: 1
title: Queue trees
scheduler: volcano
policy: hierarchy
nodes:
  - {name: gpu, size: {gpu: 12}}
queues:
  - {name: science, deserved: {gpu: 6}, capability: {gpu: 8}}
  - {name: physics, parent: science, deserved: {gpu: 3}}
  - {name: biology, parent: science, deserved: {gpu: 3}}
jobs:
  - {name: lattice, queue: physics, pods: 6, min: 1, requests: {gpu: 1}}
  - {name: folding, at: 10s, queue: biology, pods: 6, min: 1, requests: {gpu: 1}}
lesson:
  - say: >-
      Queues can nest. Jobs go only in the leaves, and what a leaf holds counts for every queue above it.
      Physics holds 6 of the 12 GPUs.
    at: 5s
    highlight: [science]
  - say: >-
      Biology deserves 3 GPUs and has no capability of its own. It submits 6 pods, and 6 GPUs are idle. How
      many start?
    highlight: [biology]
    choices: ["2", "3", "6"]
    answer: 1
    then: >-
      Their parent, science, has a capability of 8, and physics has taken most of it. So 2 pods start, beside
      idle GPUs.
  - say: >-
      When a job waits beside free room, look up the tree. The Why tab names the queue whose limit was met.
    highlight: [science]
  - say: >-
      Let every pod run, by changing one queue.
    highlight: [science]
    goal:
      - {running: 12, waiting: 0}
    solution: [queues.science.capability.gpu=12]
expect:
  - {at: 5s, job: lattice, running: 6}
  - {job: folding, running: 2, says: science holds 8 GPU}
  - {evictions: 0}
