"""Kubernetes objects as the API server stores them, with only the fields that scheduling reads."""

from datetime import UTC, datetime, timedelta
from typing import Any

type Object = dict[str, Any]
type Amounts = dict[str, int]  # cpu in millicores, memory in MiB, the rest in units

GPU = "nvidia.com/gpu"
SCHEDULING = "scheduling.volcano.sh/v1beta1"
GROUP_KEY = "scheduling.k8s.io/group-name"
CONFIG_KEY = "volcano-scheduler.conf"


def stamp(seconds: int) -> str:
    return (datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)).strftime("%FT%TZ")


def quantities(amounts: Amounts) -> dict[str, str]:
    suffix = {"cpu": "m", "memory": "Mi"}
    return {name: f"{value}{suffix.get(name, '')}" for name, value in amounts.items()}


def annotate(item: Object, key: str, value: str) -> None:
    item["metadata"].setdefault("annotations", {})[key] = value


def config_map(text: str) -> Object:
    metadata = {"name": "volcano-scheduler-configmap", "namespace": "volcano-system"}
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {CONFIG_KEY: text}}


def priority_class(name: str, value: int) -> Object:
    return {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": name}, "value": value}


def node(name: str, size: Amounts) -> Object:
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": name, "labels": {"kubernetes.io/hostname": name}},
        "spec": {},
        "status": {
            "allocatable": quantities(size),
            "capacity": quantities(size),
            "conditions": [{"type": "Ready", "status": "True"}],
        },
    }


def queue(name: str, created: int, **spec: Any) -> Object:
    return {
        "apiVersion": SCHEDULING,
        "kind": "Queue",
        "metadata": {"name": name, "creationTimestamp": stamp(created)},
        "spec": {"weight": 1, "reclaimable": True, **spec},
        "status": {"state": "Open"},
    }


def pod_group(name: str, space: str, created: int, phase: str, **spec: Any) -> Object:
    return {
        "apiVersion": SCHEDULING,
        "kind": "PodGroup",
        "metadata": {"name": name, "namespace": space, "creationTimestamp": stamp(created)},
        "spec": spec,
        "status": {"phase": phase},
    }


def containers(request: Amounts) -> list[Object]:
    limits = quantities({name: amount for name, amount in request.items() if "/" in name})
    return [{"name": "main", "image": "work", "resources": {"requests": quantities(request), "limits": limits}}]


def pod(job: str, space: str, role: str, index: int, created: int, request: Amounts) -> Object:
    name = f"{job}-{role}-{index}"
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {
            "name": name,
            "namespace": space,
            "uid": f"uid-{name}",
            "creationTimestamp": stamp(created),
            "labels": {"app": job},
            "annotations": {GROUP_KEY: job, "volcano.sh/task-spec": role},
        },
        "spec": {
            "schedulerName": "volcano",
            "priority": 0,
            "terminationGracePeriodSeconds": 1,
            "containers": containers(request),
        },
        "status": {"phase": "Pending", "conditions": [{"type": "PodScheduled", "status": "False"}]},
    }


def bind(item: Object, node_name: str) -> None:
    since = item["metadata"]["creationTimestamp"]
    item["spec"]["nodeName"] = node_name
    item["status"] = {
        "phase": "Running",
        "conditions": [{"type": "PodScheduled", "status": "True", "lastTransitionTime": since}],
    }


def resource_quota(space: str, hard: Amounts) -> Object:
    metadata = {"name": "team", "namespace": space}
    return {"apiVersion": "v1", "kind": "ResourceQuota", "metadata": metadata, "spec": {"hard": quantities(hard)}}


def disruption_budget(job: str, space: str, allowed: int) -> Object:
    return {
        "apiVersion": "policy/v1",
        "kind": "PodDisruptionBudget",
        "metadata": {"name": job, "namespace": space},
        "spec": {"selector": {"matchLabels": {"app": job}}, "maxUnavailable": allowed},
        "status": {"disruptionsAllowed": allowed},
    }


def as_list(items: list[Object]) -> Object:
    return {"apiVersion": "v1", "kind": "List", "items": items}
