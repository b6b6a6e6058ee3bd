"""The stored recordings. Each scheduler's compare.py says what one holds."""

import json
import lzma
from pathlib import Path

from manifests import Object
from suite import Suite

STORED_RUNS = 3


def _path(suite: Suite) -> Path:
    return Path(__file__).parent / suite.name / "recordings.jsonl.xz"


def read_recordings(suite: Suite) -> list[Object]:
    with lzma.open(_path(suite), "rt") as lines:
        return [json.loads(line) for line in lines]


def write_recordings(suite: Suite, recordings: list[Object]) -> None:
    with lzma.open(_path(suite), "wt", preset=9 | lzma.PRESET_EXTREME) as lines:
        for recording in recordings:
            # Runs that differ in what they decide are worth more than runs that differ only in hints.
            distinct = {frozenset(str(e) for e in events if "action" not in e): events for events in recording["runs"]}
            runs = list(distinct.values())[:STORED_RUNS]
            print(json.dumps(recording | {"runs": runs}, separators=(",", ":")), file=lines)
