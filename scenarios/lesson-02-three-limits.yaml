fairground: 1
title: Guarantee, deserved and capability
scheduler: volcano
policy: capacity
nodes:
  - {name: gpu, size: {gpu: 10}}
queues:
  - {name: research, deserved: {gpu: 4}, capability: {gpu: 9}}
  - {name: serving, guarantee: {gpu: 3}, deserved: {gpu: 6}}
jobs:
  - {name: sweep, queue: research, pods: 10, min: 1, requests: {gpu: 1}}
lesson:
  - say: >-
      Under the capacity plugin a queue has three amounts. Capability is the most that it may hold. Deserved
      is what it may take back from others. Guarantee is kept free for it.
    at: 0s
    highlight: [research, serving]
  - say: >-
      Research deserves 4 of the 10 GPUs, and has a capability of 9. Serving has no jobs. How many pods of
      sweep will run?
    highlight: [research]
    choices: ["4", "7", "9", "10"]
    answer: 2
    then: >-
      A queue may borrow beyond what it deserves, but never what another is guaranteed. The 3 GPUs of serving
      stay idle, so the real ceiling of research is 7.
  - say: >-
      Lowering what serving deserves would change nothing here. That amount counts only when a queue wants
      something back.
    highlight: [serving]
  - say: >-
      Let sweep reach the capability of its queue, by changing serving.
    highlight: [serving]
    goal:
      - {job: sweep, running: 9}
    solution: [queues.serving.guarantee.gpu=1]
expect:
  - {job: sweep, running: 7, waiting: 3, says: "what it can have (7)"}
  - {queue: serving, running: 0}
