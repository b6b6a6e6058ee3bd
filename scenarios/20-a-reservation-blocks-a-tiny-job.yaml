fairground: 1
title: An oversized job blocks a tiny one
about: >-
  From spark-operator issue 2512. A job that is too big for what a system pod leaves free reserves the only node.
  It never fits, and a later 512 MiB job waits behind the reservation.
scheduler: yunikorn
policy: guarantees
nodes:
  - {name: node, size: {cpu: 16, memory: 64Gi}}
queues:
  - {name: spark}
jobs:
  - {name: huge, queue: spark, requests: {cpu: 2, memory: 61Gi}}
  - {name: tiny, at: 20s, queue: spark, requests: {cpu: 1, memory: 512Mi}}
manifests:
  - apiVersion: v1
    kind: Pod
    metadata: {name: system-0, namespace: kube-system}
    spec:
      nodeName: node
      containers: [{resources: {requests: {cpu: 500m, memory: 5Gi}}}]
expect:
  - {job: huge, running: 0}
  - {job: tiny, running: 0, says: reserved for another pod}
