#pragma once

#include "core/model/cluster.h"

namespace fairground::kube {

bool covers(const Budget& budget, const PodKind& pod);

// What the disruption controller would put in the budget's status. A status that gives only this number is kept.
int disruptionsAllowed(const Budget& budget, const World& world, const Cluster& cluster);

}  // namespace fairground::kube
