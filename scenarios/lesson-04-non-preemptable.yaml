fairground: 1
title: Pods that may not be evicted
scheduler: volcano
policy: capacity
nodes:
  - {name: gpu, size: {gpu: 8}}
queues:
  - {name: team-a, deserved: {gpu: 4}}
  - {name: team-b, deserved: {gpu: 4}}
jobs:
  - {name: serve, queue: team-a, pods: 6, min: 1, requests: {gpu: 1}, preemptable: false}
  - {name: batch, queue: team-a, pods: 2, min: 1, requests: {gpu: 1}}
  - {name: eval, at: 10s, queue: team-b, pods: 4, requests: {gpu: 1}}
lesson:
  - say: >-
      Team A holds all 8 GPUs and deserves 4. The 6 pods with a lock are marked as not preemptable. Nothing
      stopped them from borrowing.
    at: 5s
    highlight: [serve]
  - say: >-
      Team B submits eval, which needs 4 GPUs at once. How many pods will be evicted?
    highlight: [batch]
    choices: ["None", "2", "4"]
    answer: 1
    then: >-
      Only the 2 pods of batch may go. That is too few for eval to start, so Volcano undoes the trial and
      evicts nobody. Team B waits for ever.
  - say: >-
      What a queue deserves is a promise only while borrowed room is held by pods that can be evicted. The
      Check tab finds such workloads by itself.
    highlight: [team-b]
  - say: >-
      Start eval, while serve stays locked and keeps 4 pods running. You may change how many pods it has, or
      cap its queue.
    highlight: [team-a]
    goal:
      - {job: eval, running: 4}
      - {job: serve, running: 4, evictions: 0}
    solution: [jobs.serve.pods=4]
expect:
  - {at: 5s, job: serve, running: 6}
  - {job: batch, running: 2}
  - {evictions: 0}
  - {job: eval, running: 0, says: "preemptable: false"}
