#pragma once

#include "core/volcano/eviction.h"

namespace fairground::volcano {

// Pods of one job that the gang actions evict together.
struct Bundle {
  bool breaksGang = false;  // otherwise they are surplus to its minimum
  JobId job = none;
  std::vector<PodId> pods;
};

// The bundles that the plugins let `claimant` take, in the order in which they are to be added.
std::vector<Bundle> evictableBundles(Session& session, const JobRecord& claimant, const Task& first,
                                     const Amounts& need, Reach reach);

}  // namespace fairground::volcano
