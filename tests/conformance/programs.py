"""The programs that a comparison runs."""

import json
import subprocess
from pathlib import Path
from typing import Any

from manifests import Object

ROOT = Path(__file__).resolve().parents[2]
ORACLES = ROOT / "build/oracle"


class ProgramError(Exception):
    pass


def output_of(command: list[str | Path], request: Object) -> str:
    done = subprocess.run(command, input=json.dumps(request), capture_output=True, text=True, check=False)
    if done.returncode:
        raise ProgramError(f"{Path(command[0]).name} exits with {done.returncode}: {done.stderr.strip()[:300]}")
    return done.stdout


class Build:
    """Our own programs, in one build folder."""

    def __init__(self, folder: Path) -> None:
        self.bin = folder / "bin"

    def run(self, manifests: Object, *options: str) -> Any:
        return json.loads(output_of([self.bin / "fairground", "run", "-", "--output", "json", *options], manifests))
