fairground: 1
title: Free room, with two victims
about: >-
  YUNIKORN-3449 again, with the two CPUs held by two pods. Now both are evicted and the pod runs, because two pods
  are more than the one that it asks for.
scheduler: yunikorn
policy: guarantees
nodes:
  - {name: node, size: {cpu: 4, memory: 4Gi}}
queues:
  - {name: crawl}
  - {name: render, deserved: {cpu: 4}}
jobs:
  - {name: spider, queue: crawl, pods: 2, min: 1, requests: {cpu: 1, memory: 1Gi}}
  - {name: frame, at: 5s, queue: render, requests: {cpu: 4, memory: 4Gi}}
expect:
  - {job: frame, running: 1}
  - {job: spider, evictions: 2}
