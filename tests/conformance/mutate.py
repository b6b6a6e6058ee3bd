"""Breaks one rule at a time, in a copy of the project, and requires the stored recordings to notice."""

import shutil
import subprocess
from functools import cache

from programs import ROOT, Build
from recordings import read_recordings
from suite import Suite

COPY = ROOT / "build/mutants"


def _rebuilt() -> Build:
    command = [
        "cmake",
        "--build",
        "--preset",
        "native",
        "--target",
        "fairground",
        "fairground-follow",
        "fairground-retrace",
    ]
    subprocess.run(command, cwd=COPY, check=True, stdout=subprocess.DEVNULL)
    return Build(COPY / "build/native")


@cache
def _configure() -> None:
    shutil.rmtree(COPY, ignore_errors=True)
    shutil.copytree(ROOT, COPY, ignore=shutil.ignore_patterns("build", ".*", "node_modules"))
    (COPY / ".toolchain").symlink_to(ROOT / ".toolchain")
    quick = [
        "-DCMAKE_BUILD_TYPE=None",
        "-DCMAKE_COMPILE_WARNING_AS_ERROR=OFF",
        "-DFAIRGROUND_APP=OFF",
        "-Wno-unused-cli",
    ]
    subprocess.run(["cmake", "--preset", "native", *quick], cwd=COPY, check=True, stdout=subprocess.DEVNULL)


def count_survivors(suite: Suite) -> int:
    recordings = read_recordings(suite)

    def first_failure(build: Build) -> str | None:
        return next((case["name"] for case in recordings if suite.check(build, case)), None)

    _configure()
    if first_failure(_rebuilt()):
        raise SystemExit("The recordings fail even with no rule broken.")
    survivors = 0
    for rule, name, before, after in suite.mutations:
        path = COPY / "core" / name
        source = path.read_text()
        if source.count(before) != 1:
            raise SystemExit(f"core/{name} no longer has exactly one {before!r}. Update {suite.name}/mutations.py.")
        path.write_text(source.replace(before, after))
        try:
            caught = first_failure(_rebuilt())
        finally:
            path.write_text(source)
        survivors += caught is None
        print(f"{rule}: {'noticed by ' + caught if caught else 'NOT NOTICED'}", flush=True)
    print(f"{suite.title}: {len(suite.mutations) - survivors} of {len(suite.mutations)} broken rules were noticed")
    return survivors
