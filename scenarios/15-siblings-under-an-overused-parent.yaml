fairground: 1
title: Siblings under an overused parent
about: >-
  From YUNIKORN-2769. Lab is far above its own guarantee. Its child notebook is below its own, and may still
  evict one pod of its sibling.
scheduler: yunikorn
policy: guarantees
nodes:
  - {name: node, size: {cpu: 6, memory: 6Gi}}
queues:
  - {name: lab, deserved: {cpu: 2}}
  - {name: bulk, parent: lab}
  - {name: notebook, parent: lab, deserved: {cpu: 1}}
jobs:
  - {name: crunch, queue: bulk, pods: 6, min: 1, requests: {cpu: 1, memory: 1Gi}}
  - {name: jupyter, at: 5s, queue: notebook, requests: {cpu: 1, memory: 1Gi}}
expect:
  - {job: jupyter, running: 1}
  - {job: crunch, running: 5, evictions: 1}
