"""The checks must be able to fail."""

import unittest
from copy import deepcopy

import volcano
import yunikorn
from programs import ROOT, Build
from recordings import read_recordings
from shrink import shrink
from volcano.compare import check

BUILD = Build(ROOT / "build/native")


def binds(events):
    return [event for event in events if event["type"] == "bind"]


class Volcano(unittest.TestCase):
    def setUp(self):
        suitable = (case for case in read_recordings(volcano.SUITE) if "outcomes" in case and "order" in case)
        self.recording = deepcopy(next(case for case in suitable if len(set(case["order"])) > 1))

    def test_a_bind_to_another_node_cannot_be_followed(self):
        binds(self.recording["runs"][0])[0]["node"] = "elsewhere"
        self.assertRegex(check(BUILD, self.recording), "cannot be followed.*lacks .bind .* elsewhere")

    def test_an_outcome_that_was_never_seen_fails(self):
        self.recording["outcomes"] = [[]]
        self.assertRegex(check(BUILD, self.recording), "our run lacks")

    def test_another_order_fails(self):
        self.recording["order"].reverse()
        self.assertRegex(check(BUILD, self.recording), "our order")

    def test_another_message_fails(self):
        field = next(field for field in self.recording["status"] if field.endswith("message"))
        self.recording["status"][field] += "."
        self.assertRegex(check(BUILD, self.recording), "message is")

    def test_shrinking_keeps_only_what_a_disagreement_needs(self):
        def named(case):
            return {item["metadata"]["name"]: item for item in case["input"]["items"]}

        case = shrink(volcano.SUITE, volcano.generate("reclaim-1-0"), lambda case: "j00-worker-0" in named(case))
        kinds = [item["kind"] for item in named(case).values()]
        self.assertEqual([case["cycles"], *map(kinds.count, ["Pod", "PodGroup", "Node"])], [1, 1, 1, 1])


class YuniKorn(unittest.TestCase):
    def setUp(self):
        suitable = (case for case in read_recordings(yunikorn.SUITE) if len(case.get("order", [])) > 1)
        self.recording = deepcopy(next(suitable))

    def test_a_bind_at_another_time_cannot_be_retraced(self):
        binds(self.recording["runs"][0])[-1]["time"] += 0.1
        self.assertRegex(yunikorn.check(BUILD, self.recording), "cannot be retraced")

    def test_a_panic_that_we_lack_fails(self):
        self.recording["runs"][0].append({"type": "crash"})
        self.assertRegex(yunikorn.check(BUILD, self.recording), "we do not crash")

    def test_an_outcome_that_was_never_seen_fails(self):
        self.recording["outcomes"] = [[]]
        self.assertRegex(yunikorn.check(BUILD, self.recording), "our run lacks")

    def test_a_refusal_that_we_lack_fails(self):
        self.assertRegex(yunikorn.check(BUILD, self.recording | {"refused": True}), "we accept")
