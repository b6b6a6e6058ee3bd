#pragma once

#include "core/engine/scheduler.h"
#include "core/yunikorn/config/config.h"

// What forms and listings show of YuniKorn.
namespace fairground::yunikorn {

inline constexpr Vocabulary words{
    .deserved = "guaranteed",
    .deserves = "is guaranteed",
    .capability = "max",
    .shielded = "opted out of preemption",
    .placed = "placeholder",
    .promised = "has reserved a node",
    .isPromised = "has reserved",
    .aboutGangs = "With more than 1, placeholders hold room for this many before any pod starts.",
    .aboutShielding = "Off is allow-preemption: false, which only changes its place among victims.",
    .aboutVictimOrder =
        "YuniKorn leaves to the last the pods that opted out and the first pod of an application, and takes newer pods "
        "before older."};

inline constexpr auto queueSettingList = std::to_array<Setting>({
    {"parent", "Parent", "The queue that it is nested in."},
    {"deserved", "Guaranteed", "Its share is measured against this, and it may preempt up to it.", "nothing"},
    {"capability", "Max", "What it can never allocate beyond.", "no limit"},
    {"reclaimable", "Preemptable", "Off is preemption.policy: disabled. Other queues cannot evict its pods."},
    {"priority", "Priority offset", "Added to the priority of its pending pods."},
    {"maxApplications", "Max apps", "How many applications may run in it at once.", "no limit"},
});

inline constexpr auto propertyList = std::to_array<Setting>({
    {properties::quotaDelay, "Quota delay", "How long it may stay above a lowered max before pods are evicted.",
     "inherited"},
    {properties::preemptionDelay, "Preempt after", "How long a pod of this queue waits before it may preempt.",
     "inherited"},
    {properties::preemptionPolicy, "Preemption", "With fence, its pods find victims only inside it.", "inherited",
     "default fence disabled"},
    {properties::sortPolicy, "App order", "fifo is oldest first, and fair is least use first.", "inherited",
     "fifo fair"},
    {properties::sortPriority, "Priority first", "Whether priority comes before that order.", "inherited",
     "enabled disabled"},
    {properties::priorityPolicy, "Priority policy", "With fence, its parent sees only its offset.", "default", "fence"},
    {properties::backoff, "Back off after", "An application pauses once this many of its pods fit nowhere.",
     "inherited"},
    {properties::backoffDelay, "Back off for", "How long that pause lasts.", "inherited"},
});

// A key is a property of root, or else a path in the partition.
inline constexpr auto policySettingList = std::to_array<Setting>({
    {"preemption.enabled", "Preemption", "Whether a queue below its guarantee may evict pods of others.", "true",
     "true false"},
    {properties::preemptionDelay, "Preempt after",
     "How long a pod waits before it may preempt, unless its queue says otherwise.", "30s"},
    {"preemption.quotapreemptionenabled", "Enforce max", "Whether pods are evicted from a queue above a lowered max.",
     "false", "true false"},
    {properties::quotaDelay, "Quota delay", "How long a queue may stay above its max, unless it says otherwise.",
     "for ever"},
    {"nodesortpolicy.type", "Node order", "fair takes the emptiest node, and binpacking the fullest.", "fair",
     "fair binpacking"},
});

inline constexpr auto presetList = std::to_array<Preset>({
    {"guarantees", "Queues borrow up to their max, and preempt up to their guarantee.",
     R"(partitions:
- name: default
  queues:
  - name: root
    submitacl: "*"
)"},
    {"quota-preemption", "Like guarantees, and a queue is cut down 30s after its max is lowered.",
     R"(partitions:
- name: default
  preemption:
    quotapreemptionenabled: true
  queues:
  - name: root
    submitacl: "*"
    properties:
      quota.preemption.delay: 30s
)"},
    // YuniKorn v1.9.0, pkg/common/configs/config.go.
    {"by-namespace", "What YuniKorn uses without a configuration: a queue for each namespace.",
     R"(partitions:
- name: default
  placementrules:
  - name: tag
    value: namespace
    create: true
  queues:
  - name: root
    submitacl: "*"
)"},
});

}  // namespace fairground::yunikorn
