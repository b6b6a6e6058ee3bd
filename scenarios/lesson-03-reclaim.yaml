fairground: 1
title: Borrowing and reclaim
scheduler: volcano
policy: capacity
nodes:
  - {name: gpu, size: {gpu: 8}}
queues:
  - {name: vision, deserved: {gpu: 5}}
  - {name: speech, deserved: {gpu: 3}}
jobs:
  - {name: train, queue: vision, pods: 8, min: 1, requests: {gpu: 1}}
  - {name: tune, at: 10s, queue: speech, pods: 3, min: 1, requests: {gpu: 1}}
lesson:
  - say: >-
      Vision deserves 5 GPUs and holds all 8. The hatched pods run on borrowed room, which the reclaim action
      can take back.
    at: 5s
    highlight: [vision]
  - say: >-
      Speech deserves 3 GPUs. Its job tune has 3 pods, and can start with 1. How many pods of train will be
      evicted?
    highlight: [speech]
    choices: ["None", "1", "3"]
    answer: 2
    then: >-
      Reclaim works only for a starving job, and the gang plugin counts a job as starving only while it is
      below its minimum. With 1 pod running, tune is content. Its queue stays below its share.
  - say: >-
      This is a common reason why a queue does not get its share back. Every Deployment has a minimum of 1,
      unless an annotation says otherwise.
    highlight: [tune]
  - say: >-
      Change the job tune, so that speech gets all that it deserves.
    highlight: [tune]
    goal:
      - {job: tune, running: 3}
      - {job: train, running: 5}
    solution: [jobs.tune.min=3]
expect:
  - {at: 5s, job: train, running: 8}
  - {job: tune, running: 1, waiting: 2, says: starving}
  - {job: train, evictions: 1}
