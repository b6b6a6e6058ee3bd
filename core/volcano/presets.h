#pragma once

#include "core/engine/scheduler.h"

namespace fairground::volcano {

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
