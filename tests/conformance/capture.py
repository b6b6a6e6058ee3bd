"""Cases that start from a dump, with pods running, waiting and terminating."""

import json

from manifests import Object
from programs import Build, output_of


def captured_midway(build: Build, case: Object) -> Object:
    """The case from the stored objects that we export halfway through it."""
    seconds = case["until"] // 2 if "until" in case else case["cycles"] // 2
    command = [build.bin / "fairground", "export", "-", "--stored", f"--at={seconds}s"]
    return case | {"input": json.loads(output_of(command, case["input"]))}
