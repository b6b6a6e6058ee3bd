#pragma once

#include <algorithm>

#include "core/model/amounts.h"

// YuniKorn v1.9.0, pkg/common/resources/resources.go. Each comparison has its own rule for a resource that one side
// does not name, and decisions depend on all of them.
namespace fairground::yunikorn {

// Cpu in thousandths and all else in whole units. Unlike in Amounts, nothing is named at first.
struct Units : Amounts {
  Units() : Amounts(ResourceSet{}) {}

  bool empty() const { return named().empty(); }

  // Unnames what is zero.
  void prune() {
    for (const ResourceId resource : named()) {
      if ((*this)[resource] == 0) drop(resource);
    }
  }
};

inline ResourceId firstWhere(ResourceSet among, const auto& holds) {
  for (const ResourceId resource : among) {
    if (holds(resource)) return resource;
  }
  return none;
}

inline ResourceSet shared(const Units& left, const Units& right) { return left.named() & right.named(); }

// A resource of which `room` has too little, or none. What it does not name, it lacks. FitIn.
inline ResourceId lacking(const Units& size, const Units& room) {
  return firstWhere(size.named(), [&](ResourceId id) { return size[id] > std::max(0.0, room[id]); });
}

// The same for a limit, which allows any amount of what it does not name. FitInMaxUndef.
inline ResourceId overLimit(const Units& size, const Units& limit) {
  return firstWhere(shared(size, limit), [&](ResourceId id) { return size[id] > std::max(0.0, limit[id]); });
}

// The same again, where a negative limit refuses even nothing. FitInActual.
inline ResourceId overActual(const Units& size, const Units& limit) {
  return firstWhere(shared(size, limit), [&](ResourceId id) { return size[id] > limit[id]; });
}

// StrictlyGreaterThanOrEquals.
inline bool covers(const Units& larger, const Units& smaller) {
  return firstWhere(larger.named() | smaller.named(), [&](ResourceId id) { return larger[id] < smaller[id]; }) == none;
}

inline bool sameAmounts(const Units& left, const Units& right) { return covers(left, right) && covers(right, left); }

// StrictlyGreaterThan. Two amounts can each fail to exceed the other.
inline bool exceeds(const Units& larger, const Units& smaller) {
  bool anyLarger = false;
  for (const ResourceId id : larger.named() | smaller.named()) {
    if (larger[id] < smaller[id]) return false;
    anyLarger = anyLarger || larger[id] > smaller[id];
  }
  return anyLarger;
}

// StrictlyGreaterThanOrEqualsOnlyExisting. An empty limit contains nothing.
inline bool contains(const Units& limit, const Units& used) {
  if (limit.empty()) return false;
  return used.empty() ? limit.positive() == limit.named() : overActual(used, limit) == none;
}

// StrictlyGreaterThanOnlyExisting.
inline bool containsMoreThan(const Units& limit, const Units& used) {
  const ResourceSet both = shared(limit, used);
  return contains(limit, used) &&
         (both.empty() || firstWhere(both, [&](ResourceId id) { return limit[id] != used[id]; }) != none);
}

// Only for what `from` names. SubOnlyExisting.
inline Units minus(Units from, const Units& taken) {
  for (const ResourceId resource : from.named()) from.at(resource) -= taken[resource];
  return from;
}

// What only one side names is kept. ComponentWiseMin.
inline Units lowest(Units left, const Units& right) {
  for (const ResourceId resource : right.named()) {
    const double least = left.has(resource) ? std::min(left[resource], right[resource]) : right[resource];
    left.at(resource) = least;
  }
  return left;
}

// `own`, with what only `inherited` names.
inline Units overriding(Units inherited, const Units& own) {
  for (const ResourceId resource : own.named()) inherited.at(resource) = own[resource];
  return inherited;
}

// How far below zero each amount is.
inline Units deficits(const Units& amounts) {
  Units found;
  for (const ResourceId resource : amounts.named()) {
    if (amounts[resource] < 0) found.at(resource) = -amounts[resource];
  }
  return found;
}

// `held` as parts of `whole`, or raw where that has none, largest first and padded with zeros. GetShares.
inline void appendShares(std::vector<double>& key, const Units& held, const Units& whole, ResourceSet among) {
  const auto from = std::ssize(key);
  for (const ResourceId id : among) key.push_back(whole[id] == 0 ? held[id] : held[id] / whole[id]);
  std::sort(key.begin() + from, key.end(), std::greater{});
}

}  // namespace fairground::yunikorn
