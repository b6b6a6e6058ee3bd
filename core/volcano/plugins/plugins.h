#pragma once

#include "core/volcano/session.h"

namespace fairground::volcano {

extern const PluginType priorityPlugin;
extern const PluginType gangPlugin;
extern const PluginType conformancePlugin;
extern const PluginType drfPlugin;
extern const PluginType proportionPlugin;
extern const PluginType capacityPlugin;
extern const PluginType overcommitPlugin;
extern const PluginType predicatesPlugin;
extern const PluginType nodeOrderPlugin;
extern const PluginType binpackPlugin;
extern const PluginType slaPlugin;
extern const PluginType resourceQuotaPlugin;
extern const PluginType pdbPlugin;
extern const PluginType cdpPlugin;
extern const PluginType nodeGroupPlugin;
extern const PluginType strategyFitPlugin;

// Approves or spares a candidate, as the rule's verdict says, and records why.
inline void decide(const Session& session, Ballot& ballot, PodId pod, const Rule& rule, Subjects about = {},
                   auto... values) {
  if (rule.verdict == Verdict::MayGo) ballot.approved.push_back(pod);
  about.job = session.tasks[pod].job;
  session.journal->becauseOf(pod, rule, about, values...);
}

// The candidates that share a key, in their order, for rules that keep a running count per job or queue.
std::vector<std::vector<PodId>> grouped(std::span<const PodId> candidates, const auto& keyOf) {
  std::vector<std::vector<PodId>> groups;
  for (const PodId pod : candidates) {
    const auto group = std::ranges::find(groups, keyOf(pod),
                                         [&](const std::vector<PodId>& members) { return keyOf(members.front()); });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(pod);
  }
  return groups;
}

inline void orderCounts(Ballot& ballot, std::span<const PodId> group) {
  if (group.size() > 1) ballot.orderCounts.insert(ballot.orderCounts.end(), group.begin(), group.end());
}

}  // namespace fairground::volcano
