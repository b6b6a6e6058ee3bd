"""A cluster as kubectl prints it, where most of the text has no bearing on scheduling."""

import json
import re
from collections.abc import Iterator
from typing import Any

import large
from manifests import Object

FORMATS = ("yaml", "yaml-managed-fields", "json")
TOKEN = "/var/run/secrets/kubernetes.io/serviceaccount"
PLAIN = re.compile(r"[A-Za-z/][\w./:-]*(?<!True)(?<!False)")


def _dress_pod(pod: Object) -> None:
    name, since = pod["metadata"]["name"], pod["metadata"]["creationTimestamp"]
    volume = f"kube-api-access-{name[-5:]}"
    pod["spec"]["containers"][0] |= {
        "command": ["python", "train.py"],
        "env": [{"name": "POD_NAME", "value": name}, {"name": "LOG_LEVEL", "value": "info"}],
        "imagePullPolicy": "IfNotPresent",
        "terminationMessagePath": "/dev/termination-log",
        "terminationMessagePolicy": "File",
        "volumeMounts": [{"mountPath": TOKEN, "name": volume, "readOnly": True}],
    }
    sources = [
        {"serviceAccountToken": {"expirationSeconds": 3607, "path": "token"}},
        {"configMap": {"items": [{"key": "ca.crt", "path": "ca.crt"}], "name": "kube-root-ca.crt"}},
    ]
    pod["spec"] |= {
        "dnsPolicy": "ClusterFirst",
        "enableServiceLinks": True,
        "restartPolicy": "Never",
        "securityContext": {},
        "serviceAccountName": "default",
        "tolerations": [
            {"effect": "NoExecute", "key": f"node.kubernetes.io/{key}", "operator": "Exists", "tolerationSeconds": 300}
            for key in ("not-ready", "unreachable")
        ],
        "volumes": [{"name": volume, "projected": {"defaultMode": 420, "sources": sources}}],
    }
    if "nodeName" in pod["spec"]:
        pod["status"]["conditions"] += [
            {"lastProbeTime": None, "lastTransitionTime": since, "status": "True", "type": kind}
            for kind in ("Initialized", "Ready", "ContainersReady")
        ]
        state = {"running": {"startedAt": since}}
        pod["status"]["containerStatuses"] = [{"name": "main", "ready": True, "restartCount": 0, "state": state}]
        pod["status"] |= {"hostIP": "10.0.0.1", "podIP": "10.1.0.1", "qosClass": "Burstable", "startTime": since}


def _field_set(value: Any) -> Object:
    if isinstance(value, list):
        return {f'k:{{"index":{i}}}': _field_set(item) for i, item in enumerate(value) if isinstance(item, dict)}
    return {f"f:{key}": _field_set(item) for key, item in value.items()} if isinstance(value, dict) else {}


def _yaml(value: Any, indent: str = "") -> Iterator[str]:
    for key, item in sorted(value.items()) if isinstance(value, dict) else (("", item) for item in value):
        lead = f"{indent}{key}:" if key else f"{indent}-"
        if not (item and isinstance(item, (dict, list))):
            yield f"{lead} {item if isinstance(item, str) and PLAIN.fullmatch(item) else json.dumps(item)}"
            continue
        lines = _yaml(item, indent if isinstance(item, list) else indent + "  ")
        yield lead if key else f"{lead} {next(lines).lstrip()}"
        yield from lines


def dump(form: str, nodes: int, seed: int) -> str:
    cluster = large.generate("volcano-reclaim", nodes, seed)
    for item in cluster["items"]:
        if item["kind"] == "Pod":
            _dress_pod(item)
        if form == "yaml-managed-fields":
            entry = {"fieldsType": "FieldsV1", "fieldsV1": _field_set(item), "manager": "kubectl"}
            item["metadata"]["managedFields"] = [entry]
    return (json.dumps(cluster, indent=4, sort_keys=True) if form == "json" else "\n".join(_yaml(cluster))) + "\n"
