fairground: 1
title: Weights and water-filling
scheduler: volcano
policy: proportion
nodes:
  - {name: node, size: {cpu: 12}}
queues:
  - {name: small, weight: 1}
  - {name: medium, weight: 2}
  - {name: large, weight: 3}
jobs:
  - {name: tests, queue: small, pods: 12, min: 1, requests: {cpu: 1}}
  - {name: builds, queue: medium, pods: 12, min: 1, requests: {cpu: 1}}
  - {name: reports, queue: large, pods: 3, min: 1, requests: {cpu: 1}}
lesson:
  - say: >-
      Three queues share 12 CPUs, with the weights 1, 2 and 3. The proportion plugin turns weights into shares
      afresh in every cycle.
    at: 0s
    highlight: [small, medium, large]
  - say: >-
      By weight, large is offered half the cluster. But its one job asks for only 3 CPUs. How many pods will
      small run?
    highlight: [large]
    choices: ["2", "3", "4"]
    answer: 2
    then: >-
      What large does not ask for is offered to the others by their weights, round after round. So small runs
      3 pods, and medium runs 6. Click the name of small to see each round.
  - say: >-
      A weight is no reservation. A queue without jobs is given nothing, and a busy queue's share shrinks as
      soon as another asks for more.
    highlight: [small, medium]
  - say: >-
      Change only weights, so that small runs twice as many pods as medium.
    highlight: [small, medium]
    goal:
      - {job: tests, running: 6}
      - {job: builds, running: 3}
      - {job: reports, running: 3}
    solution: [queues.small.weight=4]
expect:
  - {job: tests, running: 3}
  - {job: builds, running: 6}
  - {job: reports, running: 3, waiting: 0}
