"""Runs programs on generated inputs, and says what they cost."""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

import large
from programs import ORACLES, ProgramError


@dataclass
class Cost:
    process: float  # CPU seconds
    megabytes: float  # peak resident memory
    scheduling: float  # seconds, as the program itself tells


def _run_once(command: list[str | Path], source: Path | str) -> Cost:
    with Path(source).open("rb") as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        child = subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=stderr)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        stdout.seek(max(0, stdout.seek(0, os.SEEK_END) - 100))
        stderr.seek(0)
        notes = stderr.read().decode()
        if child.returncode not in (0, 1):  # check exits with 1 for a finding
            raise ProgramError(f"{Path(command[0]).name} exits with {child.returncode}: {notes[:300]}")
        # Volcano's oracle ends its output with the figure, and the other programs note it.
        told = re.search(r'(?:scheduling |"seconds":)([\d.]+)', notes + stdout.read().decode(errors="replace"))
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6, float(told[1]) if told else 0)


@dataclass
class Bench:
    program: Path
    seed: int
    repeats: int
    folder: Path  # for inputs
    trace: Path | None

    def input(self, kind: str, nodes: int) -> Path:
        """Made by another process, because a child's peak memory starts from its parent's."""
        path = self.folder / f"{kind}-{nodes}"
        if not path.exists():
            with path.open("wb") as file:
                command = [sys.executable, "-m", "benchmark", f"--seed={self.seed}", "input", kind, str(nodes)]
                subprocess.run(command, stdout=file, check=True)
        return path

    def fairground(self, *arguments: str | Path) -> Cost:
        """The least of each figure over some runs; one is enough where it is long."""
        costs = [_run_once([self.program, *arguments], os.devnull)]
        while len(costs) < self.repeats and sum(cost.process for cost in costs) < 3:
            costs.append(_run_once([self.program, *arguments], os.devnull))
        return Cost(min(c.process for c in costs), min(c.megabytes for c in costs), min(c.scheduling for c in costs))

    def ours(self, kind: str, nodes: int) -> Cost:
        return self.fairground("run", self.input(kind, nodes), "--output=json", "--timing", large.limit_of(kind))

    def real(self, kind: str, nodes: int) -> Cost:
        scheduler = large.scheduler_of(kind)
        timing = ["--timing"] if scheduler == "yunikorn" else []
        return _run_once([ORACLES / scheduler, large.limit_of(kind), *timing], self.input(kind, nodes))
