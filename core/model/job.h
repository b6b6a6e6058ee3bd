#pragma once

#include "core/model/objects.h"

namespace fairground {

// Equal pods of a job. What a role leaves unset, it takes from the job.
struct Role {
  std::string name = "worker";
  int pods = 1;
  std::optional<int> min;
  Resources requests;
  std::optional<int> priority;
  std::optional<bool> preemptable;
  std::optional<Time> duration;
  std::string onEviction;
  Labels labels;
  Labels annotations;
  PodSpec spec;
  bool operator==(const Role&) const = default;
};

// A workload with a controller, which makes its pods and makes them again. It behaves as a Volcano Job.
struct Job : NamespacedObject {
  std::string queue = "default";
  int pods = 1;  // without roles
  std::optional<int> min;
  Resources requests;
  std::optional<int> priority;
  std::string priorityClass;
  std::optional<bool> preemptable;
  bool preempts = true;
  std::optional<Time> duration;
  std::optional<Time> grace;
  std::optional<Time> deleteAt;
  std::string onEviction;
  int maxRetry = 3;
  Labels labels;
  Labels annotations;
  PodSpec spec;  // without roles
  std::vector<Role> roles;
  bool operator==(const Job&) const = default;

  std::vector<Role> allRoles() const { return roles.empty() ? std::vector{Role{.pods = pods, .spec = spec}} : roles; }

  std::int64_t podCount() const {
    std::int64_t count = roles.empty() ? pods : 0;
    for (const Role& role : roles) count += role.pods;
    return count;
  }
};

}  // namespace fairground
