"""Breaks one rule at a time, in a copy of the project, and requires the stored recordings to notice."""

import shutil
import subprocess
from collections.abc import Callable

from programs import ROOT, Build
from volcano.mutations import MUTATIONS

COPY = ROOT / "build/mutants"


def _rebuilt() -> Build:
    command = ["cmake", "--build", "--preset", "native", "--target", "fairground", "fairground-follow"]
    subprocess.run(command, cwd=COPY, check=True, stdout=subprocess.DEVNULL)
    return Build(COPY / "build/native")


def _configure() -> None:
    shutil.copytree(ROOT, COPY, ignore=shutil.ignore_patterns("build", ".*", "node_modules"), dirs_exist_ok=True)
    if not (COPY / ".toolchain").exists():
        (COPY / ".toolchain").symlink_to(ROOT / ".toolchain")
    quick = [
        "-DCMAKE_BUILD_TYPE=None",
        "-DCMAKE_COMPILE_WARNING_AS_ERROR=OFF",
        "-DFAIRGROUND_APP=OFF",
        "--no-warn-unused-cli",
    ]
    subprocess.run(["cmake", "--preset", "native", *quick], cwd=COPY, check=True, stdout=subprocess.DEVNULL)


def count_survivors(first_failure: Callable[[Build], str | None]) -> int:
    _configure()
    if first_failure(_rebuilt()):
        raise SystemExit("The recordings fail even with no rule broken.")
    survivors = 0
    for rule, name, before, after in MUTATIONS:
        path = COPY / "core" / name
        source = path.read_text()
        if source.count(before) != 1:
            raise SystemExit(f"core/{name} no longer has exactly one {before!r}. Update volcano/mutations.py.")
        path.write_text(source.replace(before, after))
        try:
            caught = first_failure(_rebuilt())
        finally:
            path.write_text(source)
        survivors += caught is None
        print(f"{rule}: {'noticed by ' + caught if caught else 'NOT NOTICED'}", flush=True)
    print(f"{len(MUTATIONS) - survivors} of {len(MUTATIONS)} broken rules were noticed")
    return survivors
