"""Cases that start from a dump, with pods running, waiting and terminating."""

import json
from pathlib import Path

from manifests import Object
from programs import Build, ProgramError, output_of


def captured_midway(build: Build, case: Object) -> Object:
    """The case from the stored objects that we export halfway through it, where it can be."""
    seconds = case["until"] // 2 if "until" in case else case["cycles"] // 2
    command: list[str | Path] = [build.bin / "fairground", "export", "-", "--stored", f"--at={seconds}s"]
    try:
        dump = output_of(command, case["input"])
    except ProgramError:
        return case  # a configuration that is refused, as the real scheduler must then refuse it
    # The oracle takes no gang that has begun.
    return case if "task-groups" in dump else case | {"input": json.loads(dump)}
