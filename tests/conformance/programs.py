"""The three programs that a comparison runs."""

import json
import subprocess
from pathlib import Path
from typing import Any

from manifests import Object

ROOT = Path(__file__).resolve().parents[2]
ORACLE = ROOT / "build/oracle/volcano"


class ProgramError(Exception):
    pass


def _output(command: list[str | Path], request: Object) -> str:
    done = subprocess.run(command, input=json.dumps(request), capture_output=True, text=True, check=False)
    if done.returncode:
        raise ProgramError(f"{Path(command[0]).name} exits with {done.returncode}: {done.stderr.strip()[:300]}")
    return done.stdout


def real_runs(case: Object, count: int, hints: bool = True) -> list[Object]:
    options = [f"--cycles={case['cycles']}", f"--repeat={count}", f"--hints={hints}"]
    return [json.loads(line) for line in _output([ORACLE, *options], case["input"]).splitlines()]


class Build:
    """Our own programs, in one build folder."""

    def __init__(self, folder: Path) -> None:
        self.bin = folder / "bin"

    def run(self, case: Object, *options: str) -> Any:
        words = ["run", "-", "--cycles", str(case["cycles"]), "--output", "json", *options]
        return json.loads(_output([self.bin / "fairground", *words], case["input"]))

    def follow(self, case: Object, runs: list[list[Object]]) -> Any:
        return json.loads(_output([self.bin / "fairground-follow"], case | {"runs": runs}))
