"""Large seeded clusters, for the benchmark and for the test that speed changes no decision."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random

import manifests as k8s
from manifests import GPU, Amounts, Object
from yunikorn import builder as yunikorn

NODE = {"cpu": 96_000, "memory": 768 * 1024, "gpu": 8, "pods": 110}
ZONE, HOST = "topology.kubernetes.io/zone", "kubernetes.io/hostname"
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"
ZONES, GANG = 10, 8
VOLCANO_POLICY = """actions: "enqueue, allocate, preempt, reclaim, backfill"
tiers:
- plugins:
  - name: priority
  - name: gang
    enablePreemptable: false
    enableReclaimable: false
  - name: conformance
  - name: capacity
    enableHierarchy: {nested}
- plugins:
  - name: drf
    enablePreemptable: false
  - name: predicates
  - name: nodeorder
  - name: binpack
"""


@dataclass(frozen=True)
class Shape:
    """What sets one kind of input apart, under either scheduler."""

    pods_per_node: int = 10
    job_size: Callable[[int], int] = lambda nodes: GANG
    branching: tuple[int, ...] = (10,)  # of the queue tree, level by level
    evicts: str = ""  # "reclaim" or "preempt": running jobs hold every GPU
    gpu_chance: float = 0.5
    cpu_steps: int = 32  # a pod asks for up to so many quarters of a core
    pods_differ: bool = False
    placeholders: bool = False
    affinity: bool = False


SHAPES = {
    "allocate": Shape(),
    "reclaim": Shape(evicts="reclaim", gpu_chance=1),
    "preempt": Shape(evicts="preempt", gpu_chance=1),
    "deep-tree": Shape(branching=(2,) * 8),
    "tiny-jobs": Shape(job_size=lambda nodes: 1),
    "huge-gangs": Shape(job_size=lambda nodes: nodes, placeholders=True),
    "all-sizes": Shape(pods_differ=True),
    "affinity": Shape(affinity=True),
    "full-size": Shape(pods_per_node=30, branching=(500,), gpu_chance=0.25, cpu_steps=16),
}


@dataclass
class Job:
    name: str
    queue: int  # among the leaves
    requests: list[Amounts]
    node: str = ""
    urgent: bool = False


def _node_name(number: int) -> str:
    return f"n{number:05}"


def _zone(number: int) -> str:
    return f"zone-{number % ZONES}"


def _jobs(shape: Shape, nodes: int, queues: int, rng: Random) -> Iterator[Job]:
    size, half = shape.job_size(nodes), queues // 2
    for number in range(nodes * shape.pods_per_node // size):
        request = {"cpu": rng.randint(2, shape.cpu_steps) * 250, "memory": rng.randint(1, 48) * 1024}
        request |= {"gpu": 1} if rng.random() < shape.gpu_chance else {}
        job = Job(f"j{number:06}", number % queues, [request] * size)
        if shape.pods_differ:
            job.requests = [
                request | {"cpu": rng.randint(500, 8000), "memory": rng.randint(1024, 49152)} for _ in range(size)
            ]
        if shape.evicts:
            job.node = _node_name(number) if number < nodes else ""
            job.queue = number % half + (half if shape.evicts == "reclaim" and not job.node else 0)
            job.urgent = shape.evicts == "preempt" and not job.node
        yield job


def _tree(branching: tuple[int, ...], share: Amounts, name: str = "q") -> list[yunikorn.Queue]:
    """Queues that divide a share equally."""
    if not branching:
        return []
    part = {kind: amount // branching[0] for kind, amount in share.items()}
    names = [f"{name}{number}" for number in range(branching[0])]
    return [yunikorn.Queue(child, _tree(branching[1:], part, child), guaranteed=part) for child in names]


def _root(shape: Shape, nodes: int) -> yunikorn.Queue:
    return yunikorn.root(*_tree(shape.branching, {kind: NODE[kind] * nodes for kind in ("cpu", "memory", "gpu")}))


def _zone_affinity(rng: Random) -> Object:
    zones = [_zone(number) for number in rng.sample(range(ZONES), 3)]
    term = {"matchExpressions": [{"key": ZONE, "operator": "In", "values": zones}]}
    return {"affinity": {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": [term]}}}}


def _any_affinity(rng: Random, job: str) -> Object:
    own = {"labelSelector": {"matchLabels": {"app": job}}}
    together = {"weight": 50, "podAffinityTerm": own | {"topologyKey": ZONE}}
    spread = own | {"topologyKey": ZONE, "maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule"}
    rules: list[Object] = [
        _zone_affinity(rng),
        {"affinity": {"podAntiAffinity": {REQUIRED: [own | {"topologyKey": HOST}]}}},
        {"affinity": {"podAffinity": {REQUIRED: [own | {"topologyKey": ZONE}]}}},
        {"affinity": {"podAffinity": {PREFERRED: [together]}}},
        {"topologySpreadConstraints": [spread]},
    ]
    return rng.choice(rules)


def _full_names(size: Amounts) -> Amounts:
    return {GPU if kind == "gpu" else kind: amount for kind, amount in size.items()}


def _for_volcano(shape: Shape, nodes: int, rng: Random) -> Object:
    root, nested = _root(shape, nodes), len(shape.branching) > 1
    leaves = root.leaves()
    items = [k8s.config_map(VOLCANO_POLICY.format(nested=json.dumps(nested)))]
    items += [k8s.priority_class("low", 1), k8s.priority_class("high", 2), *[k8s.queue("root", 0)] * nested]
    for number in range(nodes):
        items.append(k8s.node(_node_name(number), _full_names(NODE)))
        items[-1]["metadata"]["labels"][ZONE] = _zone(number)
    for number, queue in enumerate(root.below()):
        parent = {"parent": queue.parent.name} if nested and queue.parent else {}
        items.append(k8s.queue(queue.name, number, deserved=k8s.quantities(_full_names(queue.guaranteed)), **parent))
    for number, job in enumerate(_jobs(shape, nodes, len(leaves), rng)):
        spec = {"queue": leaves[job.queue].name, "priorityClassName": "high" if job.urgent else "low"}
        phase = "Running" if job.node else "Inqueue"
        items.append(k8s.pod_group(job.name, "default", number, phase, minMember=len(job.requests), **spec))
        rules = _any_affinity(rng, job.name) if shape.affinity else {}
        for index, request in enumerate(job.requests):
            items.append(k8s.pod(job.name, "default", "worker", index, number, _full_names(request)))
            items[-1]["spec"] |= rules
            if job.node:
                k8s.bind(items[-1], job.node)
    return k8s.as_list(items)


def _gang_annotations(job: Job) -> dict[str, str]:
    group = {"name": "worker", "minMember": len(job.requests), "minResource": yunikorn.quantities(job.requests[0])}
    return {yunikorn.PREFIX + "task-groups": json.dumps([group]), yunikorn.PREFIX + "task-group-name": "worker"}


def _rendered(case: yunikorn.Case) -> Object:
    manifests: Object = case.render("large")["input"]
    return manifests


def _for_yunikorn(shape: Shape, nodes: int, rng: Random) -> Object:
    root = _root(shape, nodes)
    leaves = root.leaves()
    case = yunikorn.Case(nodes=[yunikorn.Node(_node_name(i), NODE, labels={ZONE: _zone(i)}) for i in range(nodes)])
    case.configure(root)
    for job in _jobs(shape, nodes, len(leaves), rng):
        rules = _zone_affinity(rng) if shape.affinity else {}  # the oracle's shim has no rules between pods
        annotations = _gang_annotations(job) if shape.placeholders else {}
        pod = partial(yunikorn.Pod, job.name, leaves[job.queue].path, node=job.node)
        case.pods += [pod(request, spec=rules, annotations=annotations) for request in job.requests]
    return _rendered(case)


def _yunikorn_scale(pods_per_app: int, nodes: int, rng: Random) -> Object:
    """Equal pods over ten queues, on nodes that just hold them. The seed shares out the guarantees."""
    weights = rng.sample(range(5, 15), 10)
    root = yunikorn.root(*(yunikorn.Queue(f"q{i}", guaranteed={"cpu": nodes * 100 * weights[i]}) for i in range(10)))
    case = yunikorn.Case(nodes=[yunikorn.Node(_node_name(i), {"cpu": 10_000, "memory": 40_960}) for i in range(nodes)])
    case.configure(root)
    for app in (number // pods_per_app for number in range(nodes * 10)):
        case.pods.append(yunikorn.Pod(f"app-{app}", root.children[app % 10].path, {"cpu": 1000, "memory": 2048}))
    return _rendered(case)


KINDS: dict[str, Callable[[int, Random], Object]] = {
    **{f"volcano-{name}": partial(_for_volcano, shape) for name, shape in SHAPES.items()},
    "yunikorn-scale": partial(_yunikorn_scale, 100),
    "yunikorn-scale-singles": partial(_yunikorn_scale, 1),
    # YuniKorn never preempts within a queue.
    **{f"yunikorn-{name}": partial(_for_yunikorn, shape) for name, shape in SHAPES.items() if name != "preempt"},
}


def generate(kind: str, nodes: int, seed: int) -> Object:
    return KINDS[kind](nodes, Random(f"{kind}-{seed}"))


def scheduler_of(kind: str) -> str:
    return kind.split("-")[0]


def limit_of(kind: str) -> str:
    """The option, of Fairground and of the oracle alike, that stops after what happens at time 0."""
    if kind == "yunikorn-reclaim":
        return "--until=10s"  # or later, since YuniKorn pauses after each preemption
    return "--cycles=1" if scheduler_of(kind) == "volcano" else "--until=0s"
