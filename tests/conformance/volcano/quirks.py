"""What real clusters have besides plain running and waiting pods."""

import manifests as k8s
from manifests import Object
from volcano.builder import PRIORITIES, Cluster


def vary_pods(c: Cluster) -> None:
    """System-critical, gated, finished, terminating, starting and foreign pods, and priorities within a job."""
    rng = c.rng
    for pod in c.pods:
        spec, bound = pod["spec"], "nodeName" in pod["spec"]
        if c.chance(0.12):
            spec["priority"] = rng.choice(list(PRIORITIES.values()))
        if c.chance(0.06):
            k8s.annotate(pod, "volcano.sh/task-priority", str(rng.choice([1, 500, 5000])))
        if not bound and c.chance(0.08):
            spec["schedulingGates"] = [{"name": "example.com/hold"}]
        fate = rng.randrange(20) if bound else None
        if fate == 0:
            spec["priorityClassName"] = rng.choice(["system-cluster-critical", "system-node-critical"])
            spec["priority"] = 2_000_000_000
        elif fate == 1:
            pod["status"]["phase"] = rng.choice(["Succeeded", "Failed"])
        elif fate == 2:
            pod["metadata"]["deletionTimestamp"] = pod["metadata"]["creationTimestamp"]
        elif fate == 3:
            pod["status"]["phase"] = "Pending"
    for group in c.groups:
        if group["status"]["phase"] == "Running" and c.chance(0.2):
            _add_waiting_replica(c, group)
    for index in range(rng.randint(0, 2)):
        request = c.request()
        pod = k8s.pod("other", rng.choice(c.spaces), "web", index, 3600, request)
        pod["spec"]["schedulerName"], pod["metadata"]["annotations"] = "default-scheduler", {}
        if c.chance(0.8):
            c.place(pod, request)
        c.pods.append(pod)


def _add_waiting_replica(c: Cluster, group: Object) -> None:
    metadata = group["metadata"]
    pod = k8s.pod(metadata["name"], metadata["namespace"], "extra", 0, 3600, c.request())
    pod["spec"]["priority"] = c.rng.choice(list(PRIORITIES.values()))
    group["spec"]["minMember"] += c.rng.randint(0, 1)
    c.pods.append(pod)


def zone_nodes(c: Cluster) -> None:
    for node in c.nodes:
        node["metadata"]["labels"]["zone"] = c.rng.choice("ab")
        if c.chance(0.25):
            node["spec"]["taints"] = [{"key": "dedicated", "effect": c.rng.choice(["NoSchedule", "PreferNoSchedule"])}]
        if c.chance(0.08):
            node["spec"]["unschedulable"] = True


def constrain(c: Cluster, pods: list[Object]) -> None:
    """Give all of a job's pods one placement rule."""
    rng = c.rng
    operator = rng.choice(["In", "NotIn"])
    zone = {"matchExpressions": [{"key": "zone", "operator": operator, "values": [rng.choice("ab")]}]}
    own = {"matchLabels": pods[0]["metadata"]["labels"]}
    other = {"matchLabels": rng.choice(c.pods)["metadata"]["labels"]}
    domain = rng.choice(["zone", "kubernetes.io/hostname"])
    term = {"labelSelector": rng.choice([own, other]), "topologyKey": domain}
    required = "requiredDuringSchedulingIgnoredDuringExecution"
    preferred = "preferredDuringSchedulingIgnoredDuringExecution"
    side = rng.choice(["podAffinity", "podAntiAffinity"])
    init = k8s.containers({"cpu": rng.choice([500, 5000])})[0] | {"name": "init"}
    spread = {"maxSkew": 1, "topologyKey": domain, "labelSelector": own}
    port = {"ports": [{"containerPort": 80, "hostPort": 8080, "protocol": "TCP"}]}
    rules: list[Object] = [
        {"nodeSelector": {"zone": rng.choice("ab")}},
        {"affinity": {"nodeAffinity": {required: {"nodeSelectorTerms": [zone]}}}},
        {"affinity": {"nodeAffinity": {preferred: [{"weight": rng.randint(1, 100), "preference": zone}]}}},
        {"affinity": {side: {required: [term]}}},
        {"affinity": {side: {preferred: [{"weight": rng.randint(1, 100), "podAffinityTerm": term}]}}},
        {
            "topologySpreadConstraints": [
                spread | {"whenUnsatisfiable": rng.choice(["DoNotSchedule", "ScheduleAnyway"])}
            ]
        },
        {"tolerations": [{"key": "dedicated", "operator": "Exists"}]},
        {"initContainers": [init | ({"restartPolicy": "Always"} if c.chance(0.5) else {})]},
        {"overhead": k8s.quantities({"cpu": 250, "memory": 512})},
        {},
    ]
    rule = rng.choice(rules)
    for pod in pods:
        pod["spec"] |= rule
        if not rule:
            pod["spec"]["containers"][0] |= port
