fairground: 1
title: Priority, and the job that never evicts
scheduler: volcano
policy: preempt
nodes:
  - {name: node, size: {cpu: 4}}
jobs:
  - {name: batch, pods: 3, min: 1, requests: {cpu: 1}, priority: 10, grace: 30s}
  - {name: brief, requests: {cpu: 1}, priority: 10, duration: 60s}
  - {name: older, at: 5s, requests: {cpu: 1}, priority: 10}
  - {name: urgent, at: 10s, requests: {cpu: 1}, priority: 1000, preempts: false}
lesson:
  - say: >-
      The node is full, and older waits. Priority does two things within a queue: it orders the jobs that
      wait, and it lets the preempt action evict lower jobs.
    at: 7s
    highlight: [older]
  - say: >-
      Next comes urgent, with a far higher priority and preemptionPolicy: Never. Later, brief ends. What
      happens?
    highlight: [brief]
    choices: ["Urgent evicts a pod", "Urgent gets the room of brief", "Older gets the room of brief"]
    answer: 2
    then: >-
      Never turns off only the evicting. Urgent waits until room comes free, and then goes before older.
  - say: >-
      Preempt never reaches into another queue, however high the priority. Between queues there is only
      reclaim, which goes by shares.
    highlight: [urgent]
  - say: >-
      Have urgent running by 00:50, with brief as it is. An evicted pod takes 30s to leave.
    highlight: [urgent]
    goal:
      - {at: 50s, job: urgent, running: 1}
    solution: [jobs.urgent.preempts=true]
expect:
  - {at: 50s, job: urgent, running: 0, says: preemptionPolicy is Never}
  - {job: urgent, running: 1}
  - {job: older, running: 0}
  - {evictions: 0}
