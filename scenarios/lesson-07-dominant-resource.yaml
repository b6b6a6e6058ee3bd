fairground: 1
title: Dominant resource fairness
scheduler: volcano
policy: |
  actions: "enqueue, allocate"
  tiers:
  - plugins:
    - name: gang
    - name: drf
    - name: predicates
nodes:
  - {name: node, size: {cpu: 12, memory: 48Gi}}
jobs:
  - {name: cache, pods: 12, min: 1, requests: {cpu: 1, memory: 8Gi}}
  - {name: solver, pods: 12, min: 1, requests: {cpu: 4, memory: 4Gi}}
lesson:
  - say: >-
      The node has 12 CPUs and 48 GiB. A pod of cache takes a sixth of the memory, and a pod of solver a third
      of the CPUs. A job's dominant share is its largest part of any one resource.
    at: 0s
    highlight: [cache, solver]
  - say: >-
      The drf plugin gives the next pod to the job with the lower dominant share. How many pods of cache and
      of solver will run?
    highlight: [cache, solver]
    choices: ["3 and 3", "4 and 2", "5 and 1"]
    answer: 2
    then: >-
      Cache holds 32 GiB and solver 8 CPUs: two thirds each, of different things. Switch the picture between
      CPU and Memory to see both.
  - say: >-
      Drf orders jobs, and evicts nothing unless the preempt action asks it. A job that arrives on a full
      cluster gains nothing from it here.
    highlight: [solver]
  - say: >-
      Change the CPUs that a pod of solver asks for, so that both jobs run 4 pods.
    highlight: [solver]
    goal:
      - {job: cache, running: 4}
      - {job: solver, running: 4}
    solution: [jobs.solver.requests.cpu=2]
expect:
  - {job: cache, running: 4, uses: {memory: 32Gi}}
  - {job: solver, running: 2, uses: {cpu: 8}}
