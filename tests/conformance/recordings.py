"""The stored recordings. compare.py says what one holds."""

import json
import lzma
from pathlib import Path

from manifests import Object

PATH = Path(__file__).parent / "volcano/recordings.jsonl.xz"
STORED_RUNS = 3


def read_recordings() -> list[Object]:
    with lzma.open(PATH, "rt") as lines:
        return [json.loads(line) for line in lines]


def write_recordings(recordings: list[Object]) -> None:
    with lzma.open(PATH, "wt", preset=9 | lzma.PRESET_EXTREME) as lines:
        for recording in recordings:
            # Runs that differ in what they decide are worth more than runs that differ only in hints.
            distinct = {frozenset(str(e) for e in events if "action" not in e): events for events in recording["runs"]}
            runs = list(distinct.values())[:STORED_RUNS]
            print(json.dumps(recording | {"runs": runs}, separators=(",", ":")), file=lines)
