fairground: 1
title: Two victims at most
about: >-
  From YUNIKORN-3137. Render is guaranteed the whole node and needs all three pods there to go. YuniKorn evicts
  two, keeps the node free for an hour, and never preempts for that pod again.
scheduler: yunikorn
policy: guarantees
nodes:
  - {name: node, size: {cpu: 3, memory: 3Gi}}
queues:
  - {name: crawl}
  - {name: render, deserved: {cpu: 3, memory: 3Gi}}
jobs:
  - {name: spider, queue: crawl, pods: 3, min: 1, requests: {cpu: 1, memory: 1Gi}}
  - {name: frame, at: 5s, queue: render, requests: {cpu: 3, memory: 3Gi}}
expect:
  - {at: 35s, job: frame, says: YUNIKORN-3137}
  - {at: 1h, job: spider, running: 1, evictions: 2}
  - {job: frame, running: 0, says: may not preempt a second time}
