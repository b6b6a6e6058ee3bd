fairground: 1
title: A quota is lowered
about: >-
  At 20s the max of ingest falls from 1500 to 1000 MiB, while its CPU stays exactly at its max. After the delay,
  YuniKorn evicts 500 MiB worth of pods and no more: only the resource that is over counts (YUNIKORN-3142).
scheduler: yunikorn
policy: quota-preemption
nodes:
  - {name: node, size: {cpu: 16, memory: 2Gi}}
queues:
  - {name: ingest, capability: {cpu: 10, memory: 1500Mi}}
  - {name: ingest, at: 20s, capability: {cpu: 10, memory: 1000Mi}}
jobs:
  - name: load
    queue: ingest
    min: 1
    roles:
      - {name: a, requests: {cpu: 2, memory: 600Mi}}
      - {name: b, requests: {cpu: 2, memory: 300Mi}, priority: 2}
      - {name: c, requests: {cpu: 2, memory: 200Mi}, priority: 1}
      - {name: d, requests: {cpu: 2, memory: 250Mi}, priority: 3}
      - {name: e, requests: {cpu: 2, memory: 150Mi}, priority: 4}
expect:
  - {at: 49s, queue: ingest, evictions: 0, uses: {memory: 1500Mi}}
  - {at: 50s, job: load, evictions: 2, says: "600 MiB is more than the 500 MiB left"}
  - {queue: ingest, uses: {memory: 1000Mi}, evictions: 2}
