fairground: 1
title: A parent shares out a cut
about: >-
  The max of lab falls from 20 CPUs to 13. YuniKorn shares the 7 out among its children by how far each is above
  its guarantee, and rounds down to whole pods. So only 5 go, and lab stays above its max.
scheduler: yunikorn
policy: quota-preemption
nodes:
  - {name: node, count: 2, size: {cpu: 12}}
queues:
  - {name: lab, capability: {cpu: 20}}
  - {name: lab, at: 20s, capability: {cpu: 13}}
  - {name: vision, parent: lab, deserved: {cpu: 4}}
  - {name: speech, parent: lab}
  - {name: tools, parent: lab, deserved: {cpu: 3}}
jobs:
  - {name: train, queue: vision, pods: 5, min: 1, requests: {cpu: 2}}
  - {name: decode, queue: speech, pods: 7, min: 1, requests: {cpu: 1}}
  - {name: lint, queue: tools, pods: 3, min: 1, requests: {cpu: 1}}
expect:
  - {job: train, evictions: 1}
  - {job: decode, evictions: 3}
  - {job: lint, evictions: 0}
  - {queue: lab, uses: {cpu: 15}}
