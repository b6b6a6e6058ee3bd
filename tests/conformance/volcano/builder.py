"""Random, valid, contended clusters."""

import json
from collections import Counter
from collections.abc import Iterable
from random import Random

import manifests as k8s
from manifests import GPU, Amounts, Object

type Tiers = list[list[Object]]

PRIORITIES = {"low": 10, "normal": 100, "high": 1000, "urgent": 10000}
GPU_MODELS = [GPU, "nvidia.com/a100", "amd.com/gpu"]
NAMESPACES = ["default", "team-a", "team-b", "default", "team-a", "kube-system"]


def total_of(parts: Iterable[Amounts]) -> Amounts:
    return dict(sum(map(Counter, parts), Counter[str]()))


def config_map(actions: str, tiers: Tiers) -> Object:
    lines = [f'actions: "{actions}"', "tiers:"]
    for tier in filter(None, tiers):
        lines.append("- plugins:")
        for plugin in tier:
            lines.append(f"  - name: {plugin['name']}")
            lines += [f"    {key}: {json.dumps(value)}" for key, value in plugin.items() if key != "name"]
    return k8s.config_map("\n".join(lines) + "\n")


class Cluster:
    def __init__(self, rng: Random, node_count: int) -> None:
        self.rng = rng
        self.models = GPU_MODELS[: rng.choice([0, 0, 0, 1, 1, 1, 2, 3])]
        self.spaces = NAMESPACES if self.chance(0.3) else NAMESPACES[:1]
        self.partial_lists = self.chance(0.3)
        self.free = {f"n{i}": self.node_size() for i in range(1, node_count + 1)}
        self.total = total_of(self.free.values())
        self.nodes = [k8s.node(name, size) for name, size in self.free.items()]
        self.queues = [k8s.queue("root", 0), k8s.queue("default", 1, parent="root")]
        self.leaves: list[str] = []
        self.groups: list[Object] = []
        self.pods: list[Object] = []
        self.extras = [k8s.priority_class(name, value) for name, value in PRIORITIES.items()]

    def chance(self, p: float) -> bool:
        return self.rng.random() < p

    def node_size(self) -> Amounts:
        rng = self.rng
        size = {"cpu": rng.randint(6, 18) * 1000, "memory": rng.randint(12, 64) * 1024}
        size["pods"] = rng.choice([6, 110, 110, 110])
        for model in rng.sample(self.models, rng.randint(1, len(self.models))) if self.models else []:
            size[model] = rng.choice([2, 4, 8])
        return size

    def request(self) -> Amounts:
        rng = self.rng
        if self.chance(0.04):
            return {}
        request = {"cpu": rng.choice([500, 1000, 1000, 1500, 2000, 3000, 4000])}
        if self.chance(0.85):
            request["memory"] = rng.choice([512, 1024, 2048, 3072, 6144, 8192])
        if self.models and self.chance(0.6):
            request[rng.choice(self.models)] = rng.choice([1, 1, 2, 4])
        return request

    def _listed(self, amounts: Amounts) -> dict[str, str]:
        return k8s.quantities({k: v for k, v in amounts.items() if not self.partial_lists or self.chance(0.6)})

    def add_queues(self, count: int, budget: Amounts, parent: str = "root", depth: int = 0) -> None:
        """Split the budget among siblings, keeping guarantee <= deserved <= capability."""
        rng = self.rng
        weights = [rng.randint(1, 4) for _ in range(count)]
        for i, weight in enumerate(weights):
            name = f"{'q' if parent == 'root' else parent}{'abcdefgh'[i]}"
            share = {k: v * weight // sum(weights) for k, v in budget.items() if k != "pods"}
            queue = k8s.queue(name, len(self.queues), weight=weight, parent=parent)
            spec = queue["spec"]
            if depth or self.chance(0.9):
                spec["deserved"] = self._listed(share)
                if parent == "root" and self.chance(0.3):
                    spec["guarantee"] = {"resource": k8s.quantities({k: share[k] // 2 for k in spec["deserved"]})}
            if self.chance(0.3):
                spec["capability"] = self._listed({k: min(2 * v + 1, budget[k]) for k, v in share.items()})
            if self.chance(0.12):
                spec["priority"] = rng.randint(1, 3)
            if self.chance(0.08):
                spec["reclaimable"] = False
            self.queues.append(queue)
            if depth and self.chance(0.7):
                self.add_queues(rng.randint(1, 2), share, name, depth - 1)
            else:
                self.leaves.append(name)

    def roles(self, most: int) -> dict[str, int]:
        leaders = {self.rng.choice(["ps", "zlead"]): self.rng.randint(1, 2)} if self.chance(0.3) else {}
        return leaders | {"worker": self.rng.randint(1, most)}

    def add_job(self, queue: str, running: bool, priorities: list[str] | None = None, most: int = 4) -> None:
        rng = self.rng
        name, space, created = f"j{len(self.groups):02}", rng.choice(self.spaces), 100 + 10 * len(self.groups)
        roles = self.roles(most)
        priority = rng.choice(priorities or [*PRIORITIES, ""])
        flags = {"volcano.sh/preemptable": rng.choice(["true", "false"])} if self.chance(0.25) else {}
        policy = {"preemptionPolicy": "Never"} if self.chance(0.1) else {}
        pods, requests = [], []
        for role, replicas in roles.items():
            request = self.request()
            for index in range(replicas):
                pod = k8s.pod(name, space, role, index, created + 3600, request)
                pod["metadata"]["annotations"] |= flags
                pod["spec"] |= policy | {"priority": PRIORITIES.get(priority, 0)}
                pod["spec"]["terminationGracePeriodSeconds"] = rng.choice([1, 1, 1, 2])
                if not running or self.place(pod, request):
                    pods.append(pod)
                    requests.append(request)
        if not pods:
            return
        minimum = rng.choice([1, len(pods), rng.randint(1, len(pods))])
        phase = "Running" if running else rng.choice(["Pending", "Inqueue"])
        group = k8s.pod_group(name, space, created, phase, queue=queue, minMember=minimum)
        if priority:
            group["spec"]["priorityClassName"] = priority
        if self.chance(0.8):
            group["spec"]["minResources"] = k8s.quantities(total_of(requests[:minimum]))
        if not running and self.chance(0.4):
            group["spec"]["minTaskMember"] = {role: rng.randint(0, count) for role, count in roles.items()}
        self.groups.append(group)
        self.pods += pods

    def place(self, pod: Object, request: Amounts) -> bool:
        need = request | {"pods": 1}
        fitting = [name for name, free in self.free.items() if all(free.get(k, 0) >= v for k, v in need.items())]
        if not fitting:
            return False
        name = self.rng.choice(fitting)
        for resource, amount in need.items():
            self.free[name][resource] -= amount
        k8s.bind(pod, name)
        return True

    def pods_of(self, group: Object) -> list[Object]:
        return [pod for pod in self.pods if pod["metadata"]["labels"]["app"] == group["metadata"]["name"]]

    def waiting_groups(self) -> list[Object]:
        return [group for group in self.groups if group["status"]["phase"] != "Running"]

    def as_list(self, actions: str, tiers: Tiers) -> Object:
        return k8s.as_list(
            [config_map(actions, tiers), *self.extras, *self.nodes, *self.queues, *self.groups, *self.pods]
        )
