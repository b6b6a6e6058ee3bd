#pragma once

#include "core/engine/scheduler.h"

namespace fairground::volcano {

inline constexpr Vocabulary words{
    .deserved = "deserved",
    .deserves = "deserves",
    .capability = "capability",
    .shielded = "may not be evicted",
    .placed = "placed",
    .promised = "promised room",
    .isPromised = "is promised",
    .aboutGangs = "The gang minimum: none of its pods starts until this many can.",
    .aboutShielding = "Off marks its pods as not preemptable.",
    .aboutVictimOrder =
        "Volcano takes the pods of the job that ranks last first, and of one job those that rank last."};

inline constexpr auto queueSettingList = std::to_array<Setting>({
    {"parent", "Parent", "The queue that it is nested in."},
    {"weight", "Weight", "Its part of the cluster, against the other queues' weights."},
    {"guarantee", "Guarantee", "Held back for this queue, even while it is idle.", "none"},
    {"deserved", "Deserved", "What it may take back by reclaim. What it uses beyond this is borrowed.", "nothing"},
    {"capability", "Capability", "What it can never go above.", "no limit"},
    {"reclaimable", "Reclaimable", "Whether other queues may evict its pods."},
    {"priority", "Queue priority", "Higher goes first, whatever the shares."},
    {"state", "Open", "A closed queue starts nothing new."},
});

inline constexpr auto presetList = std::to_array<Preset>({
    {"capacity", "Queues borrow up to their capability and reclaim what they deserve.",
     R"(actions: "enqueue, allocate, reclaim, backfill"
tiers:
- plugins:
  - name: priority
  - name: gang
    enableReclaimable: false
  - name: conformance
  - name: capacity
- plugins:
  - name: predicates
  - name: nodeorder
)"},
    {"hierarchy", "Like capacity, with queues nested in a tree.",
     R"(actions: "enqueue, allocate, reclaim, backfill"
tiers:
- plugins:
  - name: priority
  - name: gang
    enableReclaimable: false
  - name: conformance
  - name: capacity
    enableHierarchy: true
- plugins:
  - name: predicates
  - name: nodeorder
)"},
    {"proportion", "Queues divide the cluster by weight and reclaim their part.",
     R"(actions: "enqueue, allocate, reclaim, backfill"
tiers:
- plugins:
  - name: priority
  - name: gang
    enableReclaimable: false
  - name: conformance
  - name: proportion
- plugins:
  - name: predicates
  - name: nodeorder
)"},
    {"preempt", "Within a queue, higher priority evicts lower.",
     R"(actions: "enqueue, allocate, preempt, backfill"
tiers:
- plugins:
  - name: priority
  - name: gang
    enablePreemptable: false
  - name: conformance
- plugins:
  - name: predicates
  - name: nodeorder
)"},
    // Volcano v1.15.1, installer/helm/chart/volcano/config/volcano-scheduler.conf.
    {"helm", "What Volcano's Helm chart installs. It never evicts.",
     R"(actions: "enqueue, allocate, backfill"
tiers:
- plugins:
  - name: priority
  - name: gang
    enablePreemptable: false
  - name: conformance
- plugins:
  - name: overcommit
  - name: drf
    enablePreemptable: false
  - name: predicates
  - name: proportion
  - name: nodeorder
  - name: binpack
)"},
    // Volcano v1.15.1, pkg/scheduler/util.go.
    {"built-in", "What Volcano uses without a configuration file. It never evicts.",
     R"(actions: "enqueue, allocate, backfill"
tiers:
- plugins:
  - name: priority
  - name: gang
  - name: conformance
- plugins:
  - name: overcommit
  - name: drf
  - name: predicates
  - name: proportion
  - name: nodeorder
)"},
});

}  // namespace fairground::volcano
