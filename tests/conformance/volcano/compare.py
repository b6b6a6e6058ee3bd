"""What it takes to agree with the real Volcano, and how a case is recorded.

A recording is a case with:
  runs      real runs, each of which the engine must be able to follow;
  status    the phases and messages that were the same in every real run;
  outcomes  if they are few, all that the real scheduler gave. A run of ours must be one of them;
  order     if it never varied, the order of binds and evictions.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator

from manifests import Object
from programs import ORACLES, Build, ProgramError, output_of

RUNS_TO_FOLLOW = 20
FURTHER_RUNS = (200, 3000)
MOST_OUTCOMES = 8

type Lines = tuple[str, ...]


def real_runs(case: Object, count: int, hints: bool = True) -> list[Object]:
    options = [f"--cycles={case['cycles']}", f"--repeat={count}", f"--hints={hints}"]
    return [json.loads(line) for line in output_of([ORACLES / "volcano", *options], case["input"]).splitlines()]


def _follow(build: Build, recording: Object) -> list[Object]:
    return list(json.loads(output_of([build.bin / "fairground-follow"], recording)))


def _lines(events: list[Object], types: Lines) -> Iterator[str]:
    for event in events:
        if event["type"] in types:
            # Luck picks among replicas too often to list. Following a run checks which.
            subject = re.sub(r"-\d+$", "-*", event["pod"]) if "pod" in event else event["job"]
            yield f"{event['cycle']} {event['type']} {subject} {event.get('node', '')}"


def order_of(events: list[Object]) -> Lines:
    return tuple(_lines(events, ("bind", "evict")))


def outcome_of(events: list[Object]) -> Lines:
    crashed = {event["cycle"] for event in events if event["type"] == "crash"}
    lasting = [event for event in events if event["cycle"] not in crashed or event["type"] in ("bind", "evict")]
    decisions = sorted(_lines(lasting, ("enqueue", "bind", "evict", "pipeline")))
    return (*decisions, *(f"{cycle} crash" for cycle in crashed))


def _our_events(build: Build, case: Object) -> list[Object]:
    result = build.run(case["input"], f"--cycles={case['cycles']}")
    crash = [{"cycle": result["end"]["time"] + 1, "type": "crash"}] if result["end"]["reason"] == "crash" else []
    return [*result["events"], *crash]


def _status_of(run: Object) -> dict[str, str]:
    # The rest of this event is Go's dump of its own structures.
    dump = re.compile(r"(resource quota insufficient), requested.*")
    return {field: dump.sub(r"\1", text) for field, text in (run["status"] or {}).items()}


def summarise(case: Object, runs: list[Object], to_follow: int) -> Object:
    statuses = [_status_of(run) for run in runs]
    stable = {field: text for field, text in statuses[0].items() if all(s.get(field) == text for s in statuses)}
    recording = case | {"runs": [run["events"] for run in runs[:to_follow]], "status": stable, "realRuns": len(runs)}
    outcomes = Counter(outcome_of(run["events"]) for run in runs)
    if len(outcomes) <= MOST_OUTCOMES:
        recording["outcomes"] = sorted(map(list, outcomes))
    if len(orders := {order_of(run["events"]) for run in runs}) == 1:
        recording["order"] = list(orders.pop())
    return recording


def _misworded(recording: Object, followed: list[Object]) -> str | None:
    for answer in followed:
        for field, text in recording["status"].items():
            if answer["status"].get(field) != text:
                return f"{field} is {answer['status'].get(field)!r}; real: {text!r}"
    return None


def _unseen(build: Build, recording: Object) -> str | None:
    """What we do that the real scheduler was not seen to do."""
    events = _our_events(build, recording)
    ours = set(outcome_of(events))
    if "outcomes" in recording and list(outcome_of(events)) not in recording["outcomes"]:
        nearest = min(map(set, recording["outcomes"]), key=lambda real: len(real ^ ours))
        return f"our run lacks {sorted(nearest - ours)[:4]} and adds {sorted(ours - nearest)[:4]}"
    if "order" in recording and list(order_of(events)) != recording["order"]:
        return f"our order is {order_of(events)}; real: {recording['order']}"
    return None


def _unfollowed(followed: list[Object]) -> str | None:
    return next((f"a real run cannot be followed: {a['problem']}" for a in followed if "problem" in a), None)


def check(build: Build, recording: Object) -> str | None:
    try:
        if problem := _unseen(build, recording):
            return problem
        followed = _follow(build, recording)
        return _unfollowed(followed) or _misworded(recording, followed)
    except ProgramError as error:
        return str(error)


def try_out(build: Build, case: Object, to_follow: int) -> tuple[Object, str | None]:
    """Record a case and check it. What looked certain in a few real runs is put to more before it counts."""
    try:
        runs = real_runs(case, to_follow)
        recording = summarise(case, runs, to_follow)
        followed = _follow(build, recording)
        if problem := _unfollowed(followed):
            return recording, problem
        for count in FURTHER_RUNS:
            if not (_misworded(recording, followed) or _unseen(build, recording)):
                break
            runs += real_runs(case, count, hints=False)
            recording = summarise(case, runs, to_follow)
        return recording, _misworded(recording, followed) or _unseen(build, recording)
    except ProgramError as error:
        return case, str(error)
