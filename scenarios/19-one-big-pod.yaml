fairground: 1
title: One big pod on a tiny guarantee
about: >-
  From YUNIKORN-3497. One pod fills the node on a guarantee of 50m. It is larger than the other queue's whole
  guarantee, so it is never taken, and a small pod there waits for ever.
scheduler: yunikorn
policy: guarantees
nodes:
  - {name: node, size: {cpu: 10, memory: 10Gi}}
queues:
  - {name: major, deserved: {cpu: 9950m}}
  - {name: minor, deserved: {cpu: 50m}}
jobs:
  - {name: whale, queue: minor, requests: {cpu: 9990m, memory: 9Gi}}
  - {name: report, at: 5s, queue: major, requests: {cpu: 1, memory: 1Gi}}
expect:
  - {job: report, running: 0, says: more than root.major would have left of its guarantee}
  - {evictions: 0}
