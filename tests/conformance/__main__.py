"""Compares Fairground with the real Volcano. docs/fidelity.md describes the method."""

import argparse
import json
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from compare import check, try_out
from manifests import Object
from mutate import count_survivors
from programs import ROOT, Build
from recordings import read_recordings, write_recordings
from shrink import shrink
from volcano.families import FAMILIES, generate

FINDINGS = ROOT / "build/disagreements"
RUNS_TO_SHRINK = 50  # a disagreement may show in only some runs


def _failures(pool: ProcessPoolExecutor, recordings: list[Object], build: Build) -> list[str]:
    problems = pool.map(partial(check, build), recordings, chunksize=8)
    return [f"{case['name']}: {why}" for case, why in zip(recordings, problems, strict=True) if why]


def _first_failure(recordings: list[Object], build: Build) -> str | None:
    return next((case["name"] for case in recordings if check(build, case)), None)


def check_stored(build: Build, pool: ProcessPoolExecutor) -> int:
    recordings = read_recordings()
    failures = _failures(pool, recordings, build)
    passed = len(recordings) - len(failures)
    print(*failures[:10], f"Recordings of real Volcano: {passed} passed, {len(failures)} failed", sep="\n")
    return len(failures)


def _try_named(build: Build, name: str) -> tuple[Object, str | None]:
    return try_out(build, generate(name))


def _keep_minimal(build: Build, name: str, problem: str) -> None:
    def disagrees(case: Object) -> bool:
        why = try_out(build, case, RUNS_TO_SHRINK)[1]
        return why is not None and why.split()[0] == problem.split()[0]

    case = shrink(generate(name), disagrees)
    FINDINGS.mkdir(parents=True, exist_ok=True)
    path = FINDINGS / f"{name}.json"
    path.write_text(json.dumps(case["input"], indent=1))
    why = try_out(build, case, 4 * RUNS_TO_SHRINK)[1]
    print(f"  shrunk to {path.relative_to(ROOT)}, --cycles {case['cycles']}: {why}", flush=True)


def check_fresh(build: Build, pool: ProcessPoolExecutor, options: argparse.Namespace) -> int:
    families = options.family or list(FAMILIES)
    numbers = range(options.cases)
    names = [*options.names, *(f"{families[n % len(families)]}-{options.seed}-{n // len(families)}" for n in numbers)]
    tally = Counter[str]()
    kept = []
    for name, (recording, problem) in zip(names, pool.map(partial(_try_named, build), names), strict=True):
        runs = recording.get("runs", [])
        tally["cases agree" if problem is None else "cases disagree"] += 1
        tally["real runs"] += len(runs)
        tally["cases with too many outcomes to list"] += "outcomes" not in recording
        tally["cases with a panic"] += any(event["type"] == "crash" for events in runs for event in events)
        tally["stable phases and messages"] += sum(map(bool, recording.get("status", {}).values()))
        if options.store:
            kept.append(recording)
        if problem:
            print(f"{name}: {problem}", flush=True)
            if options.shrink:
                _keep_minimal(build, name, problem)
    if options.store:
        write_recordings(kept)
    print(", ".join(f"{count} {what}" for what, count in tally.items()))
    return tally["cases disagree"]


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/conformance", description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build/native", help="the build folder to test")
    parser.add_argument("--jobs", type=int, default=os.process_cpu_count())
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("stored", help="check the stored recordings, without Go")
    commands.add_parser("mutate", help="break rules on purpose, and require the stored recordings to fail")
    commands.add_parser("input", help="print a case's manifests").add_argument("name", help="FAMILY-SEED-NUMBER")
    fresh = commands.add_parser("fresh", help="generate cases, run both schedulers and shrink disagreements")
    fresh.add_argument("names", nargs="*", metavar="NAME", help="cases to run besides the random ones")
    fresh.add_argument("--cases", type=int, default=140)
    fresh.add_argument("--seed", type=int, default=int.from_bytes(os.urandom(3)))
    fresh.add_argument("--family", action="append", choices=FAMILIES)
    fresh.add_argument("--shrink", action=argparse.BooleanOptionalAction, default=True)
    fresh.add_argument("--store", action="store_true", help="make these cases the stored recordings")
    options = parser.parse_args()
    if options.command == "input":
        print(json.dumps(generate(options.name)["input"], indent=1))
        return 0
    build = Build(options.build)
    with ProcessPoolExecutor(options.jobs) as pool:
        if options.command == "mutate":
            return min(1, count_survivors(partial(_first_failure, read_recordings())))
        return min(1, check_stored(build, pool) if options.command == "stored" else check_fresh(build, pool, options))


if __name__ == "__main__":
    sys.exit(main())
