"""Compares Fairground with the real schedulers. docs/fidelity.md describes the method."""

import argparse
import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from answers import check_clusters, check_findings
from fresh import check_fresh
from mutate import count_survivors
from programs import ROOT, Build
from recordings import read_recordings
from suite import Suite
from suites import SUITES, suite_of


def check_stored(suite: Suite, build: Build, pool: ProcessPoolExecutor) -> int:
    recordings = read_recordings(suite)
    problems = pool.map(partial(suite.check, build), recordings, chunksize=8)
    failures = [f"{case['name']}: {why}" for case, why in zip(recordings, problems, strict=True) if why]
    passed = len(recordings) - len(failures)
    print(*failures[:10], f"Recordings of real {suite.title}: {passed} passed, {len(failures)} failed", sep="\n")
    return len(failures)


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/conformance", description=__doc__)
    parser.add_argument("--scheduler", choices=[suite.name for suite in SUITES], help="by default, each")
    parser.add_argument("--build", type=Path, default=ROOT / "build/native", help="the build folder to test")
    parser.add_argument("--jobs", type=int, default=os.process_cpu_count())
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("stored", help="check the stored recordings, without Go")
    commands.add_parser("mutate", help="break rules on purpose, and require the stored recordings to fail")
    commands.add_parser("input", help="print a case's manifests").add_argument("name", help="FAMILY-SEED-NUMBER")
    findings = commands.add_parser("findings", help="replay what check finds in the real schedulers")
    findings.add_argument("files", nargs="*", type=Path, help="by default, some of the gallery")
    commands.add_parser("why", help="ask about recorded clusters").add_argument("folder", type=Path)
    fresh = commands.add_parser("fresh", help="generate cases, run both schedulers and shrink disagreements")
    fresh.add_argument("names", nargs="*", metavar="NAME", help="cases to run besides the random ones")
    fresh.add_argument("--cases", type=int, default=140, help="for each scheduler")
    fresh.add_argument("--seed", type=int, default=int.from_bytes(os.urandom(3)))
    fresh.add_argument("--family", action="append", choices=[name for suite in SUITES for name in suite.families])
    fresh.add_argument("--shrink", action=argparse.BooleanOptionalAction, default=True)
    fresh.add_argument("--midway", action="store_true", help="start each case from our export of it, half run")
    fresh.add_argument("--store", action="store_true", help="make these cases the stored recordings")
    options = parser.parse_args()
    if options.command == "input":
        print(json.dumps(suite_of(options.name).generate(options.name)["input"], indent=1))
        return 0
    suites = [suite for suite in SUITES if options.scheduler in (None, suite.name)]
    if options.command == "findings":
        return min(1, sum(check_findings(suite, Build(options.build), options.files) for suite in suites))
    if options.command == "why":
        return min(1, check_clusters(Build(options.build), options.folder))
    if options.command == "mutate":
        return min(1, sum(map(count_survivors, suites)))
    with ProcessPoolExecutor(options.jobs) as pool:
        check = check_stored if options.command == "stored" else partial(check_fresh, options=options)
        return min(1, sum(check(suite, Build(options.build), pool) for suite in suites))


if __name__ == "__main__":
    sys.exit(main())
