"""Runs generated cases in the real scheduler and in ours, and shrinks those that disagree."""

import argparse
import json
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from capture import captured_midway
from manifests import Object
from programs import ROOT, Build
from recordings import write_recordings
from shrink import shrink
from suite import Suite
from suites import suite_of

FINDINGS = ROOT / "build/disagreements"


def _try_named(suite: Suite, build: Build, midway: bool, name: str) -> tuple[Object, str | None]:
    case = suite.generate(name)
    return suite.try_out(build, captured_midway(build, case) if midway else case, suite.real_runs)


def _keep_minimal(suite: Suite, build: Build, name: str, problem: str) -> None:
    runs = 2 * suite.real_runs  # a disagreement may show in only some

    def disagrees(case: Object) -> bool:
        why = suite.try_out(build, case, runs)[1]
        return why is not None and why.split()[0] == problem.split()[0]

    case = shrink(suite, suite.generate(name), disagrees)
    FINDINGS.mkdir(parents=True, exist_ok=True)
    path = FINDINGS / f"{name}.json"
    path.write_text(json.dumps(case["input"], indent=1))
    print(f"  shrunk to {path.relative_to(ROOT)}: {suite.try_out(build, case, 4 * runs)[1]}", flush=True)


def check_fresh(suite: Suite, build: Build, pool: ProcessPoolExecutor, options: argparse.Namespace) -> int:
    families = [family for family in suite.families if family in (options.family or suite.families)]
    names = [name for name in options.names if suite_of(name) is suite]
    for number in range(options.cases if families else 0):
        names.append(f"{families[number % len(families)]}-{options.seed}-{number // len(families)}")
    tally = Counter[str]()
    kept = []
    results = pool.map(partial(_try_named, suite, build, options.midway), names)
    for name, (recording, problem) in zip(names, results, strict=True):
        runs = recording.get("runs", [])
        tally["cases agree" if problem is None else "cases disagree"] += 1
        tally["real runs"] += recording.get("realRuns", 0)
        tally["cases with a panic"] += any(event["type"] == "crash" for events in runs for event in events)
        tally.update({what: int(count) for what, count in suite.tally(recording).items()})
        if options.store:
            kept.append(recording)
        if problem:
            print(f"{name}: {problem}", flush=True)
            if options.shrink and not options.midway:
                _keep_minimal(suite, build, name, problem)
    if kept:
        write_recordings(suite, kept)
    if names:
        print(f"{suite.title}:", ", ".join(f"{count} {what}" for what, count in tally.items()))
    return tally["cases disagree"]
