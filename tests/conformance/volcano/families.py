"""The families of random cases. A case's name decides all of it."""

from collections.abc import Callable
from random import Random
from typing import Any

import manifests as k8s
from manifests import GPU, Object
from volcano import quirks, timing
from volcano.builder import Cluster, Tiers, config_map

SWITCHES = {
    "priority": "enableJobOrder enableTaskOrder enablePreemptable enableJobStarving",
    "gang": "enableJobOrder enableJobReady enableJobPipelined enablePreemptable enableReclaimable enableJobStarving",
    "drf": "enableJobOrder enablePreemptable",
    "conformance": "enablePreemptable enableReclaimable",
    "proportion": "enableQueueOrder enableReclaimable enableJobEnqueued enabledOverused enabledAllocatable",
    "capacity": "enableQueueOrder enableReclaimable enableJobEnqueued enablePreemptive enabledAllocatable",
}
EVERYTHING = "enqueue, allocate, preempt, reclaim, backfill"
CYCLES = {"timed": 12, "loops": 30, "large": 2}


def plugin(name: str, **options: Any) -> Object:
    return {"name": name, **options}


def usual_tiers(c: Cluster, shares: Object | None = None) -> Tiers:
    """The layouts that people run: the default two tiers, or the queue plugin moved into the first."""
    shares = shares or plugin(c.rng.choice(["proportion", "capacity"]))
    first = [plugin("priority"), plugin("gang"), plugin("conformance")]
    second = [plugin("drf"), plugin("predicates"), plugin("nodeorder")]
    if c.chance(0.5):
        first[1]["enablePreemptable"] = second[0]["enablePreemptable"] = False
    (first if c.chance(0.4) else second).append(shares)
    if c.chance(0.25):
        second.insert(0, plugin("overcommit"))
    if c.chance(0.4):
        second.append(plugin("binpack"))
    return [first, second]


def populate(rng: Random, nodes: int, running: int, waiting: int, depth: int = 0, most: int = 4) -> Cluster:
    c = Cluster(rng, nodes)
    c.add_queues(rng.randint(2, 3), c.total, depth=depth)
    hogs = rng.sample(c.leaves, rng.randint(1, len(c.leaves) - 1))
    for _ in range(running):
        c.add_job(rng.choice(hogs if c.chance(0.85) else c.leaves), running=True, most=most)
    for _ in range(waiting):
        c.add_job(rng.choice(c.leaves), running=False)
    if c.chance(0.35):
        quirks.vary_pods(c)
    return c


def allocate(rng: Random) -> Object:
    c = populate(rng, rng.randint(1, 3), rng.randint(0, 2), rng.randint(4, 8))
    return c.as_list("enqueue, allocate, backfill", usual_tiers(c))


def scoring(rng: Random) -> Object:
    c = populate(rng, rng.randint(3, 5), rng.randint(3, 6), rng.randint(2, 3))
    scores = ("leastrequested", "mostrequested", "balancedresource")
    order = {f"{name}.weight": rng.randint(0, 3) for name in scores if c.chance(0.5)}
    pack = {f"binpack.{key}": rng.randint(1, 8) for key in ("weight", "cpu", f"resources.{GPU}")}
    scorers = [plugin("nodeorder", arguments=order), plugin("binpack", arguments=pack | {"binpack.resources": GPU})]
    second = [plugin("predicates"), *rng.sample(scorers, rng.randint(1, 2))]
    return c.as_list("enqueue, allocate", [[plugin("priority"), plugin("gang")], second])


def enqueue(rng: Random) -> Object:
    c = populate(rng, rng.randint(1, 2), rng.randint(1, 3), rng.randint(5, 9))
    if c.chance(0.2):
        c.queues[-1]["status"]["state"] = "Closed"
    tiers = usual_tiers(c)
    tiers[1] = [p for p in tiers[1] if p["name"] != "overcommit"]
    if c.chance(0.7):
        rng.choice(tiers).append(
            plugin("overcommit", arguments={"overcommit-factor": rng.choice([1.0, 1.2, 1.5, 2.0])})
        )
    return c.as_list("enqueue, allocate, backfill", tiers)


def preempt(rng: Random) -> Object:
    c = Cluster(rng, rng.randint(1, 3))
    c.add_queues(rng.randint(1, 2), c.total)
    for _ in range(rng.randint(5, 9)):
        c.add_job(rng.choice(c.leaves), True, ["", "low", "low", "normal", "high"])
    for _ in range(rng.randint(1, 3)):
        c.add_job(rng.choice(c.leaves), False, ["normal", "high", "urgent"], most=3)
    if c.chance(0.5):
        quirks.vary_pods(c)
    actions = ["enqueue, allocate, preempt, backfill", "allocate, backfill, preempt"]
    return c.as_list(rng.choice(actions), usual_tiers(c))


def reclaim(rng: Random) -> Object:
    c = populate(rng, rng.randint(1, 2), rng.randint(5, 8), rng.randint(2, 4))
    actions = ["enqueue, allocate, reclaim, backfill", "allocate, backfill, reclaim", "enqueue, reclaim, allocate"]
    return c.as_list(rng.choice(actions), usual_tiers(c))


def hierarchy(rng: Random) -> Object:
    c = populate(rng, rng.randint(1, 2), rng.randint(2, 8), rng.randint(3, 5), depth=2)
    level = {"arguments": {"ancestorReclaimLevel": rng.randint(1, 2)}} if c.chance(0.3) else {}
    return c.as_list("enqueue, allocate, reclaim", usual_tiers(c, plugin("capacity", enableHierarchy=True, **level)))


def mixed(rng: Random) -> Object:
    """Any order of actions, any layout of tiers, switches turned off at random."""
    c = populate(rng, rng.randint(1, 3), rng.randint(3, 8), rng.randint(2, 5))
    chosen = [p for tier in usual_tiers(c) for p in tier if p["name"] == "predicates" or c.chance(0.9)]
    tiers: Tiers = [[], [], []]
    for p in rng.sample(chosen, len(chosen)):
        rng.choice(tiers).append(p | {key: False for key in SWITCHES.get(p["name"], "").split() if c.chance(0.12)})
    actions = ["allocate", *(action for action in ("enqueue", "preempt", "reclaim", "backfill") if c.chance(0.8))]
    return c.as_list(", ".join(rng.sample(actions, len(actions))), tiers)


def constraints(rng: Random) -> Object:
    c = populate(rng, rng.randint(3, 4), rng.randint(2, 7), rng.randint(2, 4))
    quirks.zone_nodes(c)
    for group in c.waiting_groups():
        quirks.constrain(c, c.pods_of(group))
    return c.as_list(rng.choice(["enqueue, allocate, backfill", EVERYTHING]), usual_tiers(c))


def sla(c: Cluster) -> Object:
    for group in c.groups:
        k8s.annotate(group, "sla-waiting-time", c.rng.choice(["1s", "10m", "3610s", "2h", "3h"]))
    return plugin("sla")


def resource_quota(c: Cluster) -> Object:
    c.extras += [k8s.resource_quota(space, {"cpu": c.rng.randint(6, 40) * 1000}) for space in sorted(set(c.spaces))]
    return plugin("resourcequota")


def pdb(c: Cluster) -> Object:
    for metadata in (group["metadata"] for group in c.groups if c.chance(0.5)):
        c.extras.append(k8s.disruption_budget(metadata["name"], metadata["namespace"], c.rng.choice([0, 0, 1, 9])))
    return plugin("pdb")


def node_group(c: Cluster) -> Object:
    rng, names = c.rng, ["g1", "g2"]
    for node in c.nodes:
        node["metadata"]["labels"]["volcano.sh/nodegroup-name"] = rng.choice(names)
    for queue in c.queues[2:]:
        rule = {
            "requiredDuringSchedulingIgnoredDuringExecution": rng.sample(names, rng.randint(1, 2)),
            "preferredDuringSchedulingIgnoredDuringExecution": [rng.choice(names)],
        }
        queue["spec"]["affinity"] = {"nodeGroupAffinity": rule}
    return plugin("nodegroup")


def strategy_fit(c: Cluster) -> Object:
    types = ["MostAllocated", "LeastAllocated"]
    kinds = {name: {"type": c.rng.choice(types), "weight": c.rng.randint(1, 3)} for name in ("cpu", GPU)}
    return plugin("resource-strategy-fit", arguments={"resourceStrategyFitWeight": 10, "resources": kinds})


def drf_tiers(c: Cluster) -> Tiers:
    for queue in c.queues[2:]:
        branch, weight = c.rng.choice([("eng", 2), ("sci", 1)])
        k8s.annotate(queue, "volcano.sh/hierarchy", f"root/{branch}/{queue['metadata']['name']}")
        k8s.annotate(queue, "volcano.sh/hierarchy-weights", f"1/{weight}/{queue['spec']['weight']}")
    first = [plugin("priority"), plugin("gang"), plugin("drf", enableHierarchy=True)]
    return [first, [plugin("predicates"), plugin("nodeorder")]]


def plugins(rng: Random) -> Object:
    """One of the less common plugins, on top of a usual configuration."""
    add = rng.choice([sla, resource_quota, pdb, node_group, strategy_fit, None])
    nodes = 3 if add in (node_group, strategy_fit) else rng.randint(1, 2)
    c = populate(rng, nodes, rng.randint(6, 8) if add in (pdb, None) else 2, rng.randint(3, 5))
    tiers = usual_tiers(c) if add else drf_tiers(c)
    if add:
        tiers[0].append(add(c))
    return c.as_list("enqueue, allocate, preempt, reclaim", tiers)


def gang_actions(rng: Random) -> Object:
    c = populate(rng, rng.randint(1, 2), rng.randint(5, 8), rng.randint(1, 3))
    actions = rng.choice(["gangpreempt", "gangreclaim", "gangreclaim, gangpreempt"])
    return c.as_list(f"enqueue, allocate, {actions}", usual_tiers(c))


def large(rng: Random) -> Object:
    """More than 100 nodes, where Volcano looks at only some."""
    c = populate(rng, rng.choice([101, 104, 120, 160, 260]), rng.randint(2, 8), rng.randint(2, 3), most=30)
    if c.chance(0.5):
        for name, node in zip(c.free, c.nodes, strict=True):
            cores = (int(node["status"]["capacity"]["cpu"][:-1]) - c.free[name]["cpu"]) or rng.choice([400, 400, 900])
            node["status"]["allocatable"]["cpu"] = f"{cores}m"
    return c.as_list(EVERYTHING, usual_tiers(c))


def timed(rng: Random) -> Object:
    """Arrivals, durations, cooldowns, deadlines, and changes to nodes, queues and policy."""
    last = CYCLES["timed"] - 2
    c = populate(rng, rng.randint(1, 3), rng.randint(2, 6), rng.randint(3, 6))
    timing.spread_over_time(c, last)
    timing.change_cluster(c, last)
    tiers = usual_tiers(c)
    if c.chance(0.5):
        tiers[0].append(plugin("cdp"))
    if c.chance(0.3):
        tiers[0].append(plugin("sla", arguments={"sla-waiting-time": f"{rng.randint(2, 5)}s"}))
    if c.chance(0.3):
        c.extras.append(config_map(EVERYTHING, usual_tiers(c)))
        timing.delay(c.extras[-1], rng.randint(1, last))
    return c.as_list(rng.choice([EVERYTHING, "enqueue, allocate, backfill"]), tiers)


def loops(rng: Random) -> Object:
    """Volcano Jobs that evict each other, and come back."""
    c = Cluster(rng, rng.randint(1, 2))
    c.add_queues(rng.randint(2, 3), c.total)
    for number in range(rng.randint(3, 6)):
        timing.add_controlled_job(c, c.leaves[0] if number < 2 else rng.choice(c.leaves), rng.randint(0, 2 * number))
    return c.as_list(EVERYTHING, usual_tiers(c))


def crashes(rng: Random) -> Object:
    """Set-ups under which the real scheduler can panic."""
    c = populate(rng, rng.randint(1, 2), rng.randint(5, 8), rng.randint(4, 6))
    tiers, fault = usual_tiers(c), rng.randrange(4)
    if fault == 0:
        rng.choice(c.queues[2:])["spec"]["parent"] = "missing"
    elif fault == 1:
        tiers = drf_tiers(c)
        k8s.annotate(rng.choice(c.queues[2:]), "volcano.sh/hierarchy-weights", "1/2")
    else:
        for group in c.groups:
            if group["status"]["phase"] == "Running":
                group["spec"] |= {"minMember": 1, "minResources": {}}
    return c.as_list("reclaim, preempt, enqueue, allocate", tiers)


FAMILIES: dict[str, Callable[[Random], Object]] = {
    family.__name__.replace("_", "-"): family
    for family in (
        *(allocate, scoring, enqueue, preempt, reclaim, hierarchy, mixed, constraints, plugins, gang_actions),
        *(large, timed, loops, crashes),
    )
}


def generate(name: str) -> Object:
    """The case called FAMILY-SEED-NUMBER."""
    family = name.rsplit("-", 2)[0]
    return {"name": name, "cycles": CYCLES.get(family, 3), "input": FAMILIES[family](Random(name))}
