fairground: 1
title: Gangs and deadlock
scheduler: volcano
policy: |
  actions: "enqueue, allocate"
  tiers:
  - plugins:
    - name: gang
    - name: drf
    - name: predicates
nodes:
  - {name: gpu, size: {gpu: 6}}
jobs:
  - {name: left, pods: 4, min: 1, requests: {gpu: 1}}
  - {name: right, pods: 4, min: 1, requests: {gpu: 1}}
lesson:
  - say: >-
      Two training jobs each need all of their 4 workers before any can do work. But neither says so: each has
      a minimum of 1. There are 6 GPUs.
    at: 0s
    highlight: [left, right]
  - say: >-
      The scheduler is being fair to both. How will the GPUs be divided?
    highlight: [left, right]
    choices: ["4 and 2", "3 and 3", "4 and 0"]
    answer: 2
    then: >-
      Each gets 3, and waits for a worker that cannot start until the other ends. Every GPU is taken and no
      work is done. That is a deadlock.
  - say: >-
      A gang minimum makes placement all or nothing. Allocate places pods on trial, and binds them only once
      the minimum has room. Otherwise it undoes the trial.
    highlight: [left, right]
  - say: >-
      End the deadlock with "Needs at once": one job runs whole, and the other holds nothing.
    highlight: [left, right]
    goal:
      - {running: 4, waiting: 4}
    solution: [jobs.left.min=4, jobs.right.min=4]
expect:
  - {job: left, running: 3, waiting: 1}
  - {job: right, running: 3, waiting: 1}
