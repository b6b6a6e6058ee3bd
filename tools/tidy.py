"""Runs clang-tidy on all of our C++, a unity batch at a time, so that shared headers are parsed seldom."""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def batches(preset: str, within: str) -> list[str]:
    commands = json.loads((ROOT / "build" / preset / "compile_commands.json").read_text())
    return [entry["file"] for entry in commands if f"build/{preset}/{within}" in entry["output"]]


def tidy(preset: str, file: str, flags: list[str]) -> bool:
    extra = [f"--extra-arg={flag}" for flag in ("-Wno-unknown-warning-option", *flags)]
    # Unless the file is named, a mistake in it means the default checks, and success.
    command = ["clang-tidy", "--config-file=.clang-tidy", "--quiet", "-p", f"build/{preset}", *extra, file]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    tools = ROOT / ".toolchain/env"
    native = [f"--gcc-toolchain={tools}", f"--sysroot={tools}/x86_64-conda-linux-gnu/sysroot"]
    web = shlex.split(output_of("em++", "--cflags", "-sUSE_GLFW=3"))
    work = [("native", file, native) for file in batches("native", "")]
    work += [("web", file, web) for file in batches("web", "web/")]
    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        passed = list(pool.map(lambda job: tidy(*job), work))
    print(f"clang-tidy: {sum(passed)} of {len(passed)} batches are clean")
    return 0 if passed and all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
