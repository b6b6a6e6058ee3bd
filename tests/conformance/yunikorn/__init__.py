"""Cases for YuniKorn, and what it takes to agree with it."""

from collections.abc import Iterator

from manifests import Object
from suite import Suite
from yunikorn import allocation_families as allocation
from yunikorn import eviction_families as eviction
from yunikorn import wide_families as wide
from yunikorn.compare import REAL_RUNS, check, try_out
from yunikorn.dice import Dice
from yunikorn.mutations import MUTATIONS

FAMILIES = {
    family.__name__: family
    for family in (
        *(allocation.order, allocation.limits, allocation.placement, allocation.nodes, allocation.gang),
        *(eviction.preemption, eviction.daemons, eviction.quota),
        *(wide.rough, wide.reloads, wide.crowds, wide.patience, wide.invalid, wide.allowances, wide.panics),
    )
}


def generate(name: str) -> Object:
    return FAMILIES[name.rsplit("-", 2)[0]](Dice(name)).render(name)


def _simpler(case: Object) -> Iterator[Object]:
    if case["until"] > 0:
        yield case | {"until": case["until"] * 2 // 3}


def _tally(recording: Object) -> dict[str, int]:
    return {
        "cases that depend on luck": len(recording.get("runs", [])) > 1,
        "cases with too many outcomes to list": "outcomes" not in recording,
        "configurations that both refuse": bool(recording.get("refused")),
    }


SUITE = Suite("yunikorn", "YuniKorn", list(FAMILIES), generate, try_out, REAL_RUNS, check, _tally, _simpler, MUTATIONS)
