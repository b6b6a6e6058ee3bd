"""Things that happen during a run."""

from copy import deepcopy

import manifests as k8s
from manifests import Object
from volcano.builder import PRIORITIES, Cluster

AT, DURATION = "fairground/at", "fairground/duration"


def delay(item: Object, seconds: int) -> None:
    k8s.annotate(item, AT, f"{seconds}s")


def spread_over_time(c: Cluster, last: int) -> None:
    """Let jobs arrive late, finish, and be shielded for a while after they start."""
    rng = c.rng
    for group in c.groups:
        pods = c.pods_of(group)
        if group["status"]["phase"] != "Running" and c.chance(0.6):
            arrival = rng.randint(1, last // 2)
            for item in (group, *pods):
                delay(item, arrival)
                item["metadata"]["creationTimestamp"] = k8s.stamp(3900 + arrival)
        for key, share in ((DURATION, 0.5), ("volcano.sh/cooldown-time", 0.3)):
            for pod in pods if c.chance(share) else []:
                k8s.annotate(pod, key, f"{rng.randint(1, last)}s")
    for pod in c.pods:
        if "nodeName" in pod["spec"]:
            pod["status"]["conditions"][0]["lastTransitionTime"] = k8s.stamp(3900)
    c.nodes[0]["metadata"]["creationTimestamp"] = k8s.stamp(3900)  # which makes that time 0


def change_cluster(c: Cluster, last: int) -> None:
    """Add a node and edit a queue in the middle of the run."""
    if c.chance(0.3):
        c.nodes.append(k8s.node("late", c.node_size()))
        delay(c.nodes[-1], c.rng.randint(1, last))
    if c.chance(0.4):
        queue = deepcopy(c.rng.choice(c.queues[2:]))
        half = k8s.quantities({name: amount // 2 for name, amount in c.total.items() if name != "pods"})
        queue["spec"] |= c.rng.choice([{"weight": 8}, {"deserved": half, "capability": half}, {"priority": 5}])
        delay(queue, c.rng.randint(1, last))
        c.queues.append(queue)


def add_controlled_job(c: Cluster, queue: str, arrival: int) -> None:
    """A Volcano Job, whose evicted pods come back."""
    rng = c.rng
    tasks: list[Object] = []
    for role, replicas in c.roles(6).items():
        spec = {"terminationGracePeriodSeconds": rng.randint(1, 4), "containers": k8s.containers(c.request())}
        annotations = {DURATION: f"{rng.randint(3, 25)}s"} if c.chance(0.3) else {}
        template = {"metadata": {"annotations": annotations}, "spec": spec}
        tasks.append(
            {"name": role, "replicas": replicas, "minAvailable": rng.randint(0, replicas), "template": template}
        )
    pods = sum(task["replicas"] for task in tasks)
    job = {
        "apiVersion": "batch.volcano.sh/v1alpha1",
        "kind": "Job",
        "metadata": {"name": f"v{len(c.extras):02}", "namespace": rng.choice(c.spaces)},
        "spec": {
            "queue": queue,
            "minAvailable": rng.choice([1, 1, pods, rng.randint(1, pods)]),
            "priorityClassName": rng.choice(list(PRIORITIES)),
            "tasks": tasks,
        },
    }
    delay(job, arrival)
    c.extras.append(job)
