#pragma once

#include "core/model/objects.h"
#include "core/model/workload_kind.h"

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
  Names after;  // the roles that must run before its pods are made
  bool operator==(const Role&) const = default;
};

// A workload with a controller, which makes its pods and makes them again.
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
  std::string kind;  // a WorkloadKind. With none, a Volcano Job that skips admission
  std::optional<Resources> minResources;
  std::optional<int> atOnce;
  bool inOrder = false;
  std::string refused;  // why admission refuses it, for a field that is not kept
  bool operator==(const Job&) const = default;

  const WorkloadKind& behaviour() const {
    const WorkloadKind* named = kind.empty() ? nullptr : findWorkloadKind(kind);
    return named != nullptr ? *named : workloadKinds.front();
  }

  int podsOfRole(std::size_t index) const { return roles.empty() ? pods : roles[index].pods; }

  std::vector<Role> allRoles() const {
    if (!roles.empty()) return roles;
    return {Role{.pods = pods, .spec = spec}};
  }

  std::int64_t podCount() const {
    std::int64_t count = roles.empty() ? pods : 0;
    for (const Role& role : roles) count += role.pods;
    return count;
  }
};

// Workloads of different kinds may share a name.
inline std::string identityOf(const PodOwner& owner, std::string_view space) {
  return std::string(space) + "/" + owner.name + "/" + owner.kind;
}

inline std::string identityOf(const Job& job) { return keyOf(job) + "/" + std::string(job.behaviour().name); }

}  // namespace fairground
