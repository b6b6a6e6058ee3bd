"""The parts of the benchmark. Each yields a table: its heading, then its rows."""

import json
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import large
from programs import ROOT

from .dump import FORMATS
from .measure import Bench

type Table = Iterator[list[str]]

FULL_SIZE = [kind for kind in large.KINDS if kind.endswith("full-size")]
OTHER_KINDS = [kind for kind in large.KINDS if kind not in FULL_SIZE]
SCALE_CASES = [
    ("volcano-allocate", 1000),
    ("volcano-reclaim", 1000),
    ("volcano-preempt", 1000),
    ("yunikorn-scale", 1000),
    ("yunikorn-scale-singles", 1000),
    ("yunikorn-scale", 5000),
]
CHECKED = ["02-borrowed-gpus-come-back", "lesson-01-weights", "14-a-guarantee-comes-back"]
COMMANDS = [
    "run",
    "run --steps",
    "run --output=perfetto",
    "why JOB",
    "why JOB --fix",
    "compare seed=1 seed=2",
    "sweep --vary=seed=1..4",
    "check --seeds=5",
    "render",
    "render --timeline",
    "import",
    "import --anonymize",
    "export",
]


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"


def _beside_real(bench: Bench, cases: list[tuple[str, int]]) -> Table:
    yield ["Input", "Nodes", "Real scheduling", "Our scheduling", "Ratio", "Our process", "Ratio"]
    for kind, nodes in cases:
        real, ours = bench.real(kind, nodes).scheduling, bench.ours(kind, nodes)
        row = [kind, f"{nodes:,}", duration(real)]
        for seconds in (ours.scheduling, ours.process):
            row += [duration(seconds), f"{real / seconds:,.0f}"]
        yield row


def scale(bench: Bench) -> Table:
    return _beside_real(bench, SCALE_CASES)


def small(bench: Bench) -> Table:
    return _beside_real(bench, [(kind, 100) for kind in OTHER_KINDS])


def growth(bench: Bench) -> Table:
    yield ["Input", "Scheduling", "Process", "Memory", "Scheduling ×", "Process ×", "Memory ×"]
    for kind in OTHER_KINDS:
        one, ten = bench.ours(kind, 1000), bench.ours(kind, 10_000)
        factors = [ten.scheduling / one.scheduling, ten.process / one.process, ten.megabytes / one.megabytes]
        costs = [duration(one.scheduling), duration(one.process), f"{one.megabytes:.0f} MB"]
        yield [kind, *costs, *(f"{factor:.1f}" for factor in factors)]


def full_size(bench: Bench) -> Table:
    yield ["Input", "File", "Scheduling", "Process", "Memory"]
    for kind in FULL_SIZE:
        size, ours = bench.input(kind, 5000).stat().st_size / 1e6, bench.ours(kind, 5000)
        yield [kind, f"{size:.0f} MB", duration(ours.scheduling), duration(ours.process), f"{ours.megabytes:.0f} MB"]


def reading(bench: Bench) -> Table:
    yield ["Dump", "File", "MB/s", "Memory ÷ file"]
    for form in FORMATS:
        path = bench.input(f"dump-{form}", 1000)
        size, ours = path.stat().st_size / 1e6, bench.fairground("run", path, "--cycles=0")
        yield [form, f"{size:.0f} MB", f"{size / ours.process:.0f}", f"{ours.megabytes / size:.1f}"]


def check(bench: Bench) -> Table:
    yield ["Scenario", "Workloads a second"]
    count = 5000
    for name in CHECKED:
        seeds = f"--seeds={bench.seed * count + 1}..{(bench.seed + 1) * count}"
        yield [name, f"{count / bench.fairground('check', ROOT / f'scenarios/{name}.yaml', seeds).process:,.0f}"]


def _waiting_job(bench: Bench, path: Path, moment: str) -> str:
    """The arguments that ask about the last job that waits then."""
    command: list[str | Path] = [bench.program, "run", path, "--output=json", f"--until={moment}"]
    jobs = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["jobs"]
    return f"{[job['job'] for job in jobs if job['waiting']][-1]} --at={moment}"


def commands(bench: Bench) -> Table:
    yield ["Command", "Scenario", "Volcano", "YuniKorn"]
    moments = {ROOT / "scenarios/01-borrowed-gpus-never-come-back.yaml": "1m"}
    moments |= {bench.input(f"{scheduler}-reclaim", 100): "0s" for scheduler in ("volcano", "yunikorn")}
    jobs = {path: _waiting_job(bench, path, moment) for path, moment in moments.items()}
    for command in COMMANDS:
        costs = [bench.fairground(*command.replace("JOB", job).split(), path) for path, job in jobs.items()]
        yield [f"`{command}`", *(duration(cost.process) for cost in costs)]


def trace(bench: Bench) -> Table:
    if bench.trace is None:
        return
    yield ["Policy", "Scheduling", "Process"]
    for policy in ("capacity", "proportion", "guarantees"):
        cluster = ["--nodes=8x cpu=96,memory=768Gi,gpu=8", f"--policy={policy}", "--columns=openb,queue=qos"]
        ours = bench.fairground("run", bench.trace, *cluster, "--timing")
        yield [policy, duration(ours.scheduling), duration(ours.process)]


PARTS: dict[str, Callable[[Bench], Table]] = {
    "scale": scale,
    "small": small,
    "growth": growth,
    "full-size": full_size,
    "reading": reading,
    "check": check,
    "commands": commands,
    "trace": trace,
}
