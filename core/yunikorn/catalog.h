#pragma once

#include <deque>

#include "core/model/world.h"
#include "core/yunikorn/config/access.h"
#include "core/yunikorn/config/setups.h"

// What YuniKorn's Kubernetes shim makes of a world's pods, worked out once.
namespace fairground::yunikorn {

inline constexpr std::string_view recoveryQueue = "root.@recovery@";

// An application's task groups, as the placeholder pods that would hold room for them.
struct Gang {
  PodId firstPod = 0;
  PodId endPod = 0;
  std::vector<PodId> firstOfEachGroup;
  Resources total;  // in YuniKorn's units
  Time timeout{};
  bool hard = false;

  auto pods() const { return std::views::iota(firstPod, endPod); }
};

// What an application is registered with, taken from its first pod.
struct Request {
  std::string queue;
  User user;
  std::string_view space;
  const Gang* gang = nullptr;
};

// Of one kind of pod.
struct Traits {
  bool ours = false;
  bool gated = false;
  bool optedOut = false;  // of preemption, which only changes its place among victims
  bool mayPreempt = true;
  bool pinned = false;  // a DaemonSet's pod, which requires one node
  NodeId pin = none;
  int priority = 0;
  std::string_view taskGroup;
  Request request;
};

struct Catalog {
  std::vector<Setup> setups;
  std::vector<Traits> traits;  // by kind
  std::deque<Gang> gangs;
  std::deque<std::string> groupNames;
  bool anyLimits = false;
};

inline const Catalog& catalogOf(const World& world) {
  return *std::any_cast<const std::shared_ptr<const Catalog>&>(world.schedulerData);
}

// Adds every queue that could come to exist, the placeholders and the catalog. Throws InputError.
void completeWorld(World& world);

}  // namespace fairground::yunikorn
