"""Whether what `check` finds happens for real, and whether `why` agrees with recorded clusters."""

import json
import re
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

from manifests import Object
from programs import ROOT, Build
from suite import Suite

# Only their queues, nodes and policies are used.
CLUSTERS = {
    "volcano": ["01-borrowed-gpus-never-come-back", "05-high-priority-that-never-evicts", "07-eviction-loop"],
    "yunikorn": ["14-a-guarantee-comes-back", "15-siblings-under-an-overused-parent"],
}
CAUSE_WORDS = r"overcommit|proportion|drf|ResourceQuota|OrderedReady|RestartJob|enablePreemptable|preemptable"


def _ask(build: Build, *words: str | Path, text: str = "") -> Any:
    done = subprocess.run([build.bin / "fairground", *words], input=text, capture_output=True, text=True, check=False)
    if done.returncode > 1:
        raise RuntimeError(done.stderr)
    return json.loads(done.stdout)


def _decisions(events: list[Object]) -> Counter[tuple[str, str]]:
    return Counter((event["type"], event["queue"]) for event in events if event["type"] in ("bind", "evict"))


def _replay(suite: Suite, build: Build, scenario: str) -> str | None:
    """YuniKorn's oracle takes the whole timeline. Volcano's takes each moment of a decision, and the last."""
    run = _ask(build, "run", "-", "--output=json", text=scenario)
    end = int(run["end"]["time"]) + 1
    queue_of = {job["job"]: job["queue"] for job in run["jobs"]}
    events = [event | {"queue": queue_of[event["job"]]} for event in run["events"] if "job" in event]
    whole = suite.name == "yunikorn"
    for time in [0] if whole else sorted({event["time"] for event in events if _decisions([event])} | {end}):
        stored = _ask(build, "export", "-", "--stored", f"--at={time}s", text=scenario)
        again = build.run(stored, f"--until={end}s" if whole else "--cycles=1")
        queue_of = {job["job"]: job["queue"] for job in again["jobs"]}
        exported = [event | {"queue": queue_of[event["job"]]} for event in again["events"] if "job" in event]
        repeats = time == end and run["end"]["reason"] == "loop"
        if not repeats and _decisions(exported) != _decisions(
            [event for event in events if whole or event["time"] == time]
        ):
            return f"at {time}s, the export decides otherwise"
        case = {"name": "finding", "input": stored} | ({"until": end} if whole else {"cycles": 1})
        if problem := suite.try_out(build, case, suite.real_runs)[1]:
            return f"at {time}s, {problem}"
    return None


def check_findings(suite: Suite, build: Build, files: list[Path]) -> int:
    tally = Counter[bool]()
    for file in files or [ROOT / f"scenarios/{name}.yaml" for name in CLUSTERS[suite.name]]:
        for finding in _ask(build, "check", file, f"--scheduler={suite.name}", "--output=json")["findings"]:
            problem = _replay(suite, build, finding["scenario"])
            tally[problem is None] += 1
            if problem:
                print(f"{file}, seed {finding['seed']}, {finding['promise']}: {problem}", flush=True)
    print(f"Findings under real {suite.title}: {tally[True]} do the same, {tally[False]} do not")
    return tally[False]


def _doubts(answer: Object, recorded: Object) -> list[str]:
    """A cause is prose, so only the plugins and settings that it names are looked for."""
    summary = " ".join(line["text"] for line in answer["summary"][:3]).lower()
    named = set(re.findall(CAUSE_WORDS, recorded["cause"], re.IGNORECASE))
    doubts = [f"its first lines do not name {word}" for word in named if word.lower() not in summary]
    adds_none = not re.match(r"Add \w+ nodes? ", recorded.get("fix") or "")
    if recorded.get("fix") and not any(not (adds_none and fix["addsCapacity"]) for fix in answer["fixes"]):
        doubts.append(f"no fix like: {recorded['fix']}")
    return doubts


def check_clusters(build: Build, folder: Path) -> int:
    tally = Counter[bool]()
    for path in sorted(folder.glob("*/expected.json")):
        expected = json.loads(path.read_text())
        for name, recorded in expected.get("waiting", {}).items():
            files = path.parent.glob("input.*")
            doubts = _doubts(
                _ask(build, "why", name, *files, f"--at={expected['until']}", "--fix", "--output=json"), recorded
            )
            tally[not doubts] += 1
            for doubt in doubts:
                print(f"{path.parent.name}, {name}: {doubt}")
    print(f"Waiting workloads of real clusters: {tally[True]} explained and mended, {tally[False]} not")
    return tally[False]
