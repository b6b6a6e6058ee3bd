"""The schedulers that the harness knows."""

import volcano
import yunikorn
from suite import Suite

SUITES = (volcano.SUITE, yunikorn.SUITE)


def suite_of(name: str) -> Suite:
    return next(suite for suite in SUITES if name.rsplit("-", 2)[0] in suite.families)
