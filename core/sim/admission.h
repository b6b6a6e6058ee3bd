#pragma once

#include <span>

#include "core/model/scenario.h"

namespace fairground {

// What the API server, its webhooks and the controllers make of pods as people write them.
class Admission {
 public:
  explicit Admission(const Scenario& scenario) : scenario_(scenario) {}

  // Requests from limits; priority and preemption policy from the class.
  PodTemplate admit(PodTemplate form, const Object& owner) const;
  // Throws InputError where a job in the short form names a class that does not exist.
  PodTemplate podOf(const Job& job, const Role& role) const;
  // Of the role's own template, as operators rank roles.
  int priorityOf(const Job& job, const Role& role) const;

  // An empty name finds the global default, if there is one.
  const PriorityClass* classNamed(std::string_view name, Time moment) const;
  // Why a pod that names this class is refused, with the mend. Empty if it is not.
  std::string classRefusal(std::string_view name, Time moment) const;

  // The two that every cluster has.
  static std::span<const PriorityClass> systemClasses();

 private:
  const Scenario& scenario_;
};

// The role's pod spec as written, with the short fields folded in.
PodSpec specOf(const Job& job, const Role& role);

}  // namespace fairground
