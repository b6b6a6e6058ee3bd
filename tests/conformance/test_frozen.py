"""Speed changes no decision: on large inputs, the output is the same to the byte as when it was frozen.

After a change that is meant to alter the output, `python tests/conformance/test_frozen.py` freezes it anew.
"""

import hashlib
import json
import sys
import unittest
from pathlib import Path

import large
from programs import ROOT, output_of

FROZEN = Path(__file__).with_name("frozen.json")
PROGRAM = ROOT / "build/native/bin/fairground"


def hashes(program, kind):
    """Above 100 nodes Volcano looks at only some. Later cycles show what follows an eviction."""
    longer = "--cycles=4" if large.scheduler_of(kind) == "volcano" else "--until=4s"
    runs = {110: [f"{longer} --steps --status", f"{longer} --seed=7"], 400: [large.limit_of(kind)]}
    found = {}
    for nodes, option_lists in runs.items():
        manifests = large.generate(kind, nodes, seed=1)
        for options in option_lists:
            output = output_of([program, "run", "-", "--output=json", *options.split()], manifests)
            found[f"{nodes} nodes {options}"] = hashlib.sha256(output.encode()).hexdigest()[:16]
    return found


class Frozen(unittest.TestCase):
    def test_large_inputs_give_the_frozen_output(self):
        frozen = json.loads(FROZEN.read_text())
        for kind in large.KINDS:
            with self.subTest(kind):
                self.assertEqual(hashes(PROGRAM, kind), frozen[kind])


if __name__ == "__main__":
    program = sys.argv[1] if sys.argv[1:] else PROGRAM
    FROZEN.write_text(json.dumps({kind: hashes(program, kind) for kind in large.KINDS}, indent=2) + "\n")
