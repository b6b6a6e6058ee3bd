"""Times Fairground beside the real schedulers, on inputs made from a seed. docs/performance.md describes the method."""

import argparse
import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import large
from programs import ROOT

from .dump import FORMATS, dump
from .measure import Bench
from .parts import PARTS, Table


def print_table(name: str, table: Table) -> None:
    for number, row in enumerate(table):
        line = f"| {' | '.join(row)} |"
        print(line if number else f"\n## {name}\n\n{line}\n|{'---|' * len(row)}", flush=True)


def input_text(kind: str, nodes: int, seed: int) -> str:
    if kind in large.KINDS:
        return json.dumps(large.generate(kind, nodes, seed), separators=(",", ":")) + "\n"
    return dump(kind.removeprefix("dump-"), nodes, seed)


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/benchmark", description=__doc__)
    parser.add_argument("--seed", type=int, default=int.from_bytes(os.urandom(2)), help="by default, a fresh one")
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", help="print tables of timings")
    run.add_argument("parts", nargs="*", choices=PARTS, help="by default, all")
    run.add_argument("--program", type=Path, default=ROOT / "build/native/bin/fairground")
    run.add_argument("--repeats", type=int, default=5, help="of each short run of ours; the quickest counts")
    run.add_argument("--trace", type=Path, metavar="CSV", help="the pod list of the openb trace")
    one = commands.add_parser("input", help="print one generated input")
    one.add_argument("kind", choices=[*large.KINDS, *(f"dump-{form}" for form in FORMATS)])
    one.add_argument("nodes", type=int)
    options = parser.parse_args()
    if options.command == "input":
        print(input_text(options.kind, options.nodes, options.seed), end="")
        return
    if "trace" in options.parts and options.trace is None:
        parser.error("the part trace needs --trace")
    print(f"Seed {options.seed}")
    for name in options.parts or PARTS:
        with TemporaryDirectory() as folder:
            bench = Bench(options.program, options.seed, options.repeats, Path(folder), options.trace)
            print_table(name, PARTS[name](bench))


if __name__ == "__main__":
    main()
