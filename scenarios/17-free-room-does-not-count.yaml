fairground: 1
title: Free room does not count
about: >-
  From YUNIKORN-3449. Two free CPUs and one two-CPU victim would fit the four-CPU pod, yet nothing is evicted:
  YuniKorn asks the victims alone to cover it.
scheduler: yunikorn
policy: guarantees
nodes:
  - {name: node, size: {cpu: 4, memory: 4Gi}}
queues:
  - {name: crawl}
  - {name: render, deserved: {cpu: 4}}
jobs:
  - {name: spider, queue: crawl, requests: {cpu: 2, memory: 2Gi}}
  - {name: frame, at: 5s, queue: render, requests: {cpu: 4, memory: 4Gi}}
expect:
  - {job: frame, running: 0, says: YUNIKORN-3449}
  - {evictions: 0}
