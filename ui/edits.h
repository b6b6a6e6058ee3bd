#pragma once

#include <algorithm>

#include "core/model/world.h"

// The changes that forms make to a scenario. A node or queue may have several entries, one for each time it changes.
namespace fairground::ui {

// The entry of that name in force at a moment, or else its first. Null if there is none.
template <class T>
const T* entryAt(const std::vector<T>& entries, std::string_view name, Time moment) {
  const T* found = nullptr;
  const auto rank = [&](const T& entry) { return entry.at <= moment ? entry.at : -entry.at; };
  for (const T& entry : entries) {
    if (entry.name == name && (found == nullptr || rank(entry) > rank(*found))) found = &entry;
  }
  return found;
}

// Sets a field from a moment on, up to the next entry that changes that field.
template <class T, class Member, class Owner>
void setFrom(std::vector<T>& entries, std::string_view name, Time moment, Member Owner::* member, const Member& value) {
  T entry = *entryAt(entries, name, moment);
  const Member before = entry.*member;
  if (entry.at < moment) {
    entry.at = moment;
    entries.push_back(entry);
  }
  Time until = never;
  for (const T& later : entries) {
    if (later.name == name && later.at > entry.at && later.*member != before) until = std::min(until, later.at);
  }
  for (T& other : entries) {
    if (other.name == name && other.at >= entry.at && other.at < until) other.*member = value;
  }
}

// In the order in which they first appear.
template <class T>
Names namesOf(const std::vector<T>& entries) {
  Names names;
  std::map<std::string_view, bool> seen;
  for (const T& entry : entries) {
    if (seen.emplace(entry.name, true).second) names.push_back(entry.name);
  }
  return names;
}

// These throw InputError.
void checkNewName(const Names& taken, const std::string& name);
void renameQueue(Scenario& scenario, const std::string& from, const std::string& to);
void renameJob(Scenario& scenario, std::size_t index, const std::string& to);
void removeQueue(Scenario& scenario, const std::string& name);

void removeJob(Scenario& scenario, std::size_t index);
// The leaves that the policy defines, or that its rules can make, and the scenario does not list.
Names policyLeavesOf(const World& world);

void setPolicyFrom(Scenario& scenario, Time moment, Policy policy);
const Policy& policyAt(const Scenario& scenario, Time moment);

// `stem` followed by the first letter, or number, that makes it new.
std::string freshName(const Names& taken, std::string_view stem, bool lettered);

}  // namespace fairground::ui
