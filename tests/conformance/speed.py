"""Times Fairground and the real schedulers on the same large clusters. docs/performance.md describes the method."""

import resource
from collections.abc import Callable
from pathlib import Path
from random import Random

import manifests as k8s
from manifests import Object
from programs import ORACLES, Build, output_of
from yunikorn import builder as yunikorn

QUEUES = [f"team-{number}" for number in range(10)]
PODS_PER_JOB = 8
NODE = {"cpu": 32_000, "memory": 131_072, "pods": 110}
VOLCANO_POLICY = """actions: enqueue, allocate, reclaim, backfill
tiers:
- plugins: [{name: priority}, {name: gang}, {name: conformance}]
- plugins: [{name: drf}, {name: predicates}, {name: proportion}, {name: nodeorder}]
"""


def _request(rng: Random) -> k8s.Amounts:
    return {"cpu": rng.choice([1000, 2000, 4000]), "memory": rng.choice([2048, 4096, 8192])}


def _volcano(rng: Random, nodes: int, full: bool) -> Object:
    items = [k8s.config_map(VOLCANO_POLICY), *(k8s.queue(name, 0) for name in QUEUES)]
    items += [k8s.node(f"node-{number}", NODE) for number in range(nodes)]
    for job in range(nodes * 10 // PODS_PER_JOB):
        running = full and job < nodes
        queue = QUEUES[job % 2] if running else rng.choice(QUEUES[2:])
        request = {"cpu": NODE["cpu"] // PODS_PER_JOB, "memory": 8192} if running else _request(rng)
        phase, minimum = ("Running", 1) if running else ("Inqueue", PODS_PER_JOB)
        items.append(k8s.pod_group(f"job-{job}", "default", job, phase, queue=queue, minMember=minimum))
        for index in range(PODS_PER_JOB):
            items.append(k8s.pod(f"job-{job}", "default", "worker", index, job, request))
            if running:
                k8s.bind(items[-1], f"node-{job}")
    return k8s.as_list(items)


def _yunikorn(rng: Random, nodes: int) -> Object:
    case = yunikorn.Case(nodes=[yunikorn.Node(f"node-{number}", NODE) for number in range(nodes)])
    case.configure(yunikorn.root(*map(yunikorn.Queue, QUEUES)))
    for job in range(nodes * 10 // PODS_PER_JOB):
        queue, request = f"root.{rng.choice(QUEUES)}", _request(rng)
        case.pods += [yunikorn.Pod(f"job-{job}", queue, request) for _ in range(PODS_PER_JOB)]
    manifests: Object = case.render("speed")["input"]
    return manifests


WORKLOADS: list[tuple[str, str, str, Callable[[Random, int], Object]]] = [
    ("volcano", "empty", "--cycles=1", lambda rng, nodes: _volcano(rng, nodes, full=False)),
    ("volcano", "full", "--cycles=1", lambda rng, nodes: _volcano(rng, nodes, full=True)),
    ("yunikorn", "empty", "--until=0s", _yunikorn),
]


def _cpu_seconds(command: list[str | Path], manifests: Object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output_of(command, manifests)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def print_speeds(build: Build, schedulers: list[str], seed: int) -> None:
    print("| Scheduler | Cluster | Nodes | Real | Fairground | Ratio |\n|---|---|---|---|---|---|")
    for scheduler, cluster, limit, generate in WORKLOADS:
        for nodes in (100, 1000) if scheduler in schedulers else ():
            manifests = generate(Random(seed), nodes)
            real = _cpu_seconds([ORACLES / scheduler, limit], manifests)
            ours = _cpu_seconds([build.bin / "fairground", "run", "-", "--output=json", limit], manifests)
            print(
                f"| {scheduler} | {cluster} | {nodes} | {real:.2f} s | {ours:.3f} s | {real / ours:.0f} |", flush=True
            )
