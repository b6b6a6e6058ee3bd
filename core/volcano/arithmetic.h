#pragma once

#include <algorithm>
#include <cmath>

#include "core/model/amounts.h"

// Volcano v1.15.1, api/resource_info.go and api/helpers/helpers.go. Each comparison has its own rules on
// tolerance, on pod slots and on unnamed resources, and decisions depend on all of them.
namespace fairground::volcano {

inline constexpr double tolerance = 0.1;

inline bool atMost(double amount, double limit) { return amount <= limit || std::abs(amount - limit) < tolerance; }

// The first resource on which `amounts` exceeds `limit` beyond the tolerance, or none. Pod slots count.
inline ResourceId firstExcess(const Amounts& amounts, const Amounts& limit) {
  for (const ResourceId resource : amounts.named()) {
    if (!atMost(amounts[resource], limit[resource])) return resource;
  }
  return none;
}

inline bool fitsIn(const Amounts& amounts, const Amounts& limit) { return firstExcess(amounts, limit) == none; }

// The resources of which `amounts` holds at least the tolerance.
inline ResourceSet substantial(const Amounts& amounts) {
  ResourceSet found;
  for (const ResourceId resource : amounts.named()) {
    if (amounts[resource] >= tolerance) found.insert(resource);
  }
  return found;
}

// What queue limits look at in a request.
inline ResourceSet asked(const Amounts& request) { return request.positive().without(podSlots); }

inline bool isEmpty(const Amounts& amounts) { return substantial(amounts).without(podSlots).empty(); }

// What `amounts` has beyond `other`. Resources with nothing left are unnamed.
inline Amounts surplus(const Amounts& amounts, const Amounts& other) {
  Amounts left;
  for (const ResourceId resource : amounts.named()) {
    if (amounts[resource] > other[resource]) left.at(resource) = amounts[resource] - other[resource];
  }
  return left;
}

// Lowers the given resources to a limit.
inline Amounts cappedAt(Amounts amounts, const Amounts& limit, ResourceSet resources) {
  for (const ResourceId resource : amounts.named() & resources) {
    amounts.at(resource) = std::min(amounts[resource], limit[resource]);
  }
  return amounts;
}

// What the limit does not name is unlimited.
inline Amounts cappedAt(const Amounts& amounts, const Amounts& limit) {
  return cappedAt(amounts, limit, limit.named());
}

inline Amounts raisedTo(Amounts amounts, const Amounts& floor) {
  for (const ResourceId resource : floor.named()) amounts.at(resource) = std::max(amounts[resource], floor[resource]);
  return amounts;
}

// The largest part of `whole` that `held` takes.
inline double dominantShare(const Amounts& held, const Amounts& whole) {
  double share = 0;
  for (const ResourceId resource : whole.named()) {
    if (whole[resource] >= tolerance) share = std::max(share, held[resource] / whole[resource]);
  }
  return share;
}

}  // namespace fairground::volcano
