"""Cases for Volcano, and what it takes to agree with it."""

import re
from collections.abc import Iterator

from manifests import CONFIG_KEY, Object, as_list
from suite import Suite
from volcano.compare import RUNS_TO_FOLLOW, check, try_out
from volcano.families import FAMILIES, generate
from volcano.mutations import MUTATIONS


def _simpler_configs(text: str) -> Iterator[str]:
    for plugin in re.finditer(r"  - name: .*\n(    .*\n)*", text):
        yield text[: plugin.start()] + text[plugin.end() :]
    for action in re.finditer(r"\w+, |, \w+(?=\")", text.partition("\n")[0]):
        yield text[: action.start()] + text[action.end() :]


def _simpler(case: Object) -> Iterator[Object]:
    items = case["input"]["items"]
    if case["cycles"] > 1:
        yield case | {"cycles": case["cycles"] - 1}
    for item in (item for item in items if item["kind"] == "ConfigMap"):
        for text in _simpler_configs(item["data"][CONFIG_KEY]):
            simpler = item | {"data": {CONFIG_KEY: text}}
            yield case | {"input": as_list([simpler if other is item else other for other in items])}


def _tally(recording: Object) -> dict[str, int]:
    return {
        "cases with too many outcomes to list": "outcomes" not in recording,
        "stable phases and messages": sum(map(bool, recording.get("status", {}).values())),
    }


SUITE = Suite(
    "volcano", "Volcano", list(FAMILIES), generate, try_out, RUNS_TO_FOLLOW, check, _tally, _simpler, MUTATIONS
)
