#pragma once

#include <span>

#include "core/model/scenario.h"

namespace fairground {

// What the API server, its webhooks and the controllers make of objects as people write them.
class Admission {
 public:
  explicit Admission(const Scenario& scenario);

  // Requests from limits; priority and preemption policy from the class.
  PodTemplate admit(PodTemplate form, const Object& owner) const;

  PodTemplate podOf(const Job& job, const Role& role) const;
  PodGroup groupOf(const Job& job) const;

  // The PodGroup of a pod that names none.
  static PodGroup groupOf(const Pod& pod, const PodTemplate& admitted);

  // The two that every cluster has.
  static std::span<const PriorityClass> systemClasses();

 private:
  const PriorityClass* classNamed(std::string_view name, const Object& owner) const;
  Resources minResources(const Job& job, std::vector<Role> roles, int minMember, bool rolesBind) const;

  const Scenario& scenario_;
};

}  // namespace fairground
