"""What the harness needs to know of one scheduler."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from manifests import Object
from programs import Build


@dataclass(frozen=True)
class Suite:
    name: str
    title: str
    families: Sequence[str]
    # The case called FAMILY-SEED-NUMBER.
    generate: Callable[[str], Object]
    # Runs a case for real so many times, and gives its recording and any disagreement.
    try_out: Callable[[Build, Object, int], tuple[Object, str | None]]
    real_runs: int
    check: Callable[[Build, Object], str | None]
    tally: Callable[[Object], Mapping[str, int]]
    # The case with a little less configuration, or time.
    simpler: Callable[[Object], Iterator[Object]]
    # Ways to break one rule each: what it is, its file under core/, and the text before and after.
    mutations: Sequence[tuple[str, str, str, str]]
