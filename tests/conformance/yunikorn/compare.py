"""What it takes to agree with the real YuniKorn, and how a case is recorded.

A recording is a case with:
  refused   if the real core refuses its configuration, as we then must;
  runs      the distinct real runs, each of which some way of breaking our ties must give, with the same times;
  outcomes  if they are few, all that the real core gave. A run of ours must be one of them;
  order     if it never varied, the order of binds.
"""

import json
import os
import subprocess

from manifests import Object
from programs import ORACLES, Build, ProgramError, output_of

REAL_RUNS = 4
FURTHER_RUNS = (30, 300)
MOST_OUTCOMES = 8
REFUSED, PANIC = 1, 2
SHORT_PROCESS = os.environ | {"GOMAXPROCS": "1", "GOGC": "off"}


def _real_run(case: Object) -> list[Object] | None:
    command = [str(ORACLES / "yunikorn"), f"--until={case['until']}s"]
    text = json.dumps(case["input"])
    done = subprocess.run(command, input=text, capture_output=True, text=True, env=SHORT_PROCESS, check=False)
    if done.returncode not in (0, REFUSED, PANIC):
        raise ProgramError(f"the oracle exits with {done.returncode}: {done.stderr.strip()[:300]}")
    events = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
    return None if done.returncode == REFUSED else events + [{"type": "crash"}] * (done.returncode == PANIC)


def _line(event: Object) -> str:
    return f"{event['time']:.1f} {event['type']} {event['pod']} {event['node']}"


def _outcome_of(events: list[Object]) -> list[str]:
    # What comes out in the instant of a panic is a race. Retracing checks what came before.
    if any(event["type"] == "crash" for event in events):
        return ["crash"]
    return sorted(_line(event) for event in events if event["type"] in ("bind", "evict"))


def _order_of(events: list[Object]) -> list[str]:
    return [_line(event) for event in events if event["type"] == "bind"]


def _summarise(case: Object, runs: list[list[Object]], to_retrace: int) -> Object:
    distinct = {str(_outcome_of(run)): run for run in runs[:to_retrace]}
    recording = case | {"runs": list(distinct.values()), "realRuns": len(runs)}
    outcomes = {tuple(_outcome_of(run)) for run in runs}
    if len(outcomes) <= MOST_OUTCOMES:
        recording["outcomes"] = sorted(map(list, outcomes))
    if len(orders := {tuple(_order_of(run)) for run in runs}) == 1 and ("crash",) not in outcomes:
        recording["order"] = list(orders.pop())
    return recording


def _unseen(build: Build, recording: Object) -> str | None:
    """What we do that the real core was not seen to do."""
    result = build.run(recording["input"], f"--until={recording['until']}s")
    events = result["events"] + [{"type": "crash"}] * (result["end"]["reason"] == "crash")
    ours = _outcome_of(events)
    if "outcomes" in recording and ours not in recording["outcomes"]:
        nearest = min(map(set, recording["outcomes"]), key=lambda real: len(real ^ set(ours)))
        return f"our run lacks {sorted(nearest - set(ours))[:4]} and adds {sorted(set(ours) - nearest)[:4]}"
    if "order" in recording and _order_of(events) != recording["order"]:
        return f"our order is {_order_of(events)}; real: {recording['order']}"
    return None


def _unretraced(build: Build, recording: Object) -> str | None:
    problems = json.loads(output_of([build.bin / "fairground-retrace"], recording))
    return next((f"a real run cannot be retraced: {problem}" for problem in problems if problem), None)


def _accepted(build: Build, case: Object) -> str | None:
    try:
        build.run(case["input"], "--cycles=0")
    except ProgramError as error:
        return None if "exits with 2" in str(error) else str(error)
    return "we accept a configuration that the real core refuses"


def check(build: Build, recording: Object) -> str | None:
    try:
        if recording.get("refused"):
            return _accepted(build, recording)
        return _unseen(build, recording) or _unretraced(build, recording)
    except ProgramError as error:
        return str(error)


def try_out(build: Build, case: Object, count: int) -> tuple[Object, str | None]:
    """Record a case and check it. What looked certain in a few real runs is put to more before it counts."""
    try:
        first = _real_run(case)
        if first is None:
            return case | {"refused": True, "runs": [], "outcomes": [], "realRuns": 1}, _accepted(build, case)
        runs = [first, *(_real_run(case) or [] for _ in range(count - 1))]
        recording = _summarise(case, runs, count)
        if problem := _unretraced(build, recording):
            return recording, problem
        for more in FURTHER_RUNS:
            if not _unseen(build, recording):
                break
            runs += [_real_run(case) or [] for _ in range(more)]
            recording = _summarise(case, runs, count)
        return recording, _unseen(build, recording)
    except ProgramError as error:
        return case, str(error)
