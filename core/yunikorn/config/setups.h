#pragma once

#include "core/yunikorn/config/config.h"

namespace fairground::yunikorn {

// What YuniKorn is given to load at one moment: the policy then in force, with the scenario's queues laid over it.
struct Setup {
  Time at{};
  const Policy* policy = nullptr;
  PartitionSpec partition;
  std::string refusal;     // why YuniKorn keeps its earlier configuration instead
  std::string brokenRule;  // at the start: why it has no placement rules at all
};

using QueuePaths = std::map<std::string, std::string, std::less<>>;

// In order of time. Throws InputError if YuniKorn would refuse the first.
std::vector<Setup> setupsOf(const Scenario& scenario);

// The full path that each queue name in the scenario stands for.
QueuePaths pathsOf(const Scenario& scenario, std::span<const Setup> setups);

}  // namespace fairground::yunikorn
