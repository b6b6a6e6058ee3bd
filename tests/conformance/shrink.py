"""Cuts a case down to what a disagreement needs."""

import re
from collections.abc import Callable, Iterator

import manifests as k8s
from manifests import Object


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


def _simpler_configs(text: str) -> Iterator[str]:
    for plugin in re.finditer(r"  - name: .*\n(    .*\n)*", text):
        yield text[: plugin.start()] + text[plugin.end() :]
    for action in re.finditer(r"\w+, |, \w+(?=\")", text.partition("\n")[0]):
        yield text[: action.start()] + text[action.end() :]


def _smaller_cases(case: Object) -> Iterator[Object]:
    items = case["input"]["items"]
    if case["cycles"] > 1:
        yield case | {"cycles": case["cycles"] - 1}
    for item in items:
        if item["kind"] == "ConfigMap":
            for text in _simpler_configs(item["data"][k8s.CONFIG_KEY]):
                simpler = item | {"data": {k8s.CONFIG_KEY: text}}
                yield case | {"input": k8s.as_list([simpler if other is item else other for other in items])}
        elif item["metadata"]["name"] not in ("root", "default"):  # every cluster has these two queues
            yield case | {"input": k8s.as_list(_without(items, item))}


def shrink(case: Object, disagrees: Callable[[Object], bool]) -> Object:
    """A case from which no object, plugin, action or cycle can go without the disagreement going too."""
    start = 0
    while True:
        options = list(_smaller_cases(case))
        # It goes on from where the last cut was, since what could not go before seldom can now.
        places = [*range(start, len(options)), *range(min(start, len(options)))]
        found = next((place for place in places if disagrees(options[place])), None)
        if found is None:
            return case
        case, start = options[found], found
