"""Cuts a case down to what a disagreement needs."""

from collections.abc import Callable, Iterator

import manifests as k8s
from manifests import Object
from suite import Suite


def _job_of(item: Object) -> str:
    metadata = item["metadata"]
    return str(metadata["name"] if item["kind"] == "PodGroup" else metadata.get("annotations", {}).get(k8s.GROUP_KEY))


def _depends_on(item: Object, other: Object) -> bool:
    spec, name = item.get("spec", {}), other["metadata"]["name"]
    links: dict[str, bool] = {
        "PodGroup": _job_of(item) == name,
        "Node": spec.get("nodeName") == name,
        "Queue": name in (spec.get("queue"), spec.get("parent")),
        "PriorityClass": spec.get("priorityClassName") == name,
    }
    return links.get(other["kind"], False)


def _without(items: list[Object], gone: Object) -> list[Object]:
    left = [item for item in items if item is not gone]
    for item in items:
        if item is not gone and _depends_on(item, gone):
            left = _without(left, item)
    return left


def _smaller_cases(suite: Suite, case: Object) -> Iterator[Object]:
    yield from suite.simpler(case)
    items = case["input"]["items"]
    for item in items:
        # Every cluster has a configuration, and these two queues.
        if item["kind"] != "ConfigMap" and item["metadata"]["name"] not in ("root", "default"):
            yield case | {"input": k8s.as_list(_without(items, item))}


def shrink(suite: Suite, case: Object, disagrees: Callable[[Object], bool]) -> Object:
    """A case from which no object, plugin, action or cycle can go without the disagreement going too."""
    start = 0
    while True:
        options = list(_smaller_cases(suite, case))
        # It goes on from where the last cut was, since what could not go before seldom can now.
        places = [*range(start, len(options)), *range(min(start, len(options)))]
        found = next((place for place in places if disagrees(options[place])), None)
        if found is None:
            return case
        case, start = options[found], found
