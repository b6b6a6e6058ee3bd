MUTATIONS = [
    ("a lower share goes first", "yunikorn/queues.cpp", "whole > 0 ? queue.allocated[id] / whole", "whole > 0 ? -1.0"),
    ("a priority fence hides priorities", "yunikorn/queues.cpp", "priorityFence ? 0 :", "priorityFence && false ? 0 :"),
    ("ACLs", "yunikorn/placement.cpp", "if (queue->parent == none) return &denied;", "return nullptr;"),
    ("the wildcard user", "yunikorn/accounts.cpp", "limit == noLimit && !key.group", "false"),
    ("binpacking", "yunikorn/nodes.cpp", '== "binpacking"', '== "none"'),
    ("a gang's time-out counts its age", "yunikorn/shim.cpp", "(core.now() - originatorCreated)", "Time(0)"),
    ("retries keep their rhythm", "yunikorn/cycle/allocate.cpp", "if (ask.triedIn == version)", "if (false)"),
    (
        "two victims at most",
        "yunikorn/preemption/between_queues.cpp",
        "if (containsMoreThan(size_, total)) {",
        "if (true) {",
    ),
    ("a preemption fence", "yunikorn/preemption/ledger.cpp", "!queue.settings.preemptionFence &&", ""),
    ("quota takes originators first", "yunikorn/preemption/quota.cpp", "!core.ask(pod).originator,", "false,"),
    (
        "guarantees cap quota preemption",
        "yunikorn/preemption/quota.cpp",
        "preemptable.at(resource) = cap[resource];",
        "",
    ),
    (
        "a daemon spares higher priority",
        "yunikorn/preemption/required_node.cpp",
        ".priority <= priority",
        ".priority <= 9999",
    ),
]
