#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/model/resources.h"

// The parts of a Kubernetes pod that scheduling reads, in Kubernetes' own shape.
namespace fairground {

using Labels = std::map<std::string, std::string, std::less<>>;
using Names = std::vector<std::string>;

// The value under a key, or null.
inline const std::string* lookUp(const Labels& labels, std::string_view key) {
  const auto found = labels.find(key);
  return found == labels.end() ? nullptr : &found->second;
}

inline std::string_view valueOf(const Labels& labels, std::string_view key) {
  const std::string* value = lookUp(labels, key);
  return value != nullptr ? std::string_view(*value) : "";
}

inline void copyKey(const Labels& from, Labels& to, std::string_view key) {
  if (const std::string* value = lookUp(from, key)) to[std::string(key)] = *value;
}

struct Requirement {
  std::string key;
  std::string op;
  Names values;
  bool operator==(const Requirement&) const = default;
};

struct LabelSelector {
  Labels labels;
  std::vector<Requirement> expressions;
  bool operator==(const LabelSelector&) const = default;
};

struct NodeTerm {
  std::vector<Requirement> expressions;
  std::vector<Requirement> fields;
  bool operator==(const NodeTerm&) const = default;
};

struct PreferredNodeTerm {
  int weight = 0;
  NodeTerm term;
  bool operator==(const PreferredNodeTerm&) const = default;
};

struct PodTerm {
  std::optional<LabelSelector> selector;
  Names namespaces;
  std::optional<LabelSelector> namespaceSelector;
  std::string topologyKey;
  Names matchLabelKeys;
  Names mismatchLabelKeys;
  bool operator==(const PodTerm&) const = default;
};

struct PreferredPodTerm {
  int weight = 0;
  PodTerm term;
  bool operator==(const PreferredPodTerm&) const = default;
};

struct PodAffinity {
  std::vector<PodTerm> required;
  std::vector<PreferredPodTerm> preferred;
  bool operator==(const PodAffinity&) const = default;
};

struct SpreadRule {
  int maxSkew = 1;
  std::string topologyKey;
  std::string whenUnsatisfiable = "DoNotSchedule";
  std::optional<LabelSelector> selector;
  int minDomains = 1;
  std::string nodeAffinityPolicy = "Honor";
  std::string nodeTaintsPolicy = "Ignore";
  Names matchLabelKeys;
  bool operator==(const SpreadRule&) const = default;
};

struct Taint {
  std::string key;
  std::string value;
  std::string effect;
  bool operator==(const Taint&) const = default;
};

struct Toleration {
  std::string key;
  std::string op;
  std::string value;
  std::string effect;
  bool operator==(const Toleration&) const = default;
};

struct Port {
  int containerPort = 0;
  int hostPort = 0;
  std::string hostIp = "0.0.0.0";
  std::string protocol = "TCP";
  bool operator==(const Port&) const = default;
};

struct Container {
  std::string image;
  std::string restartPolicy;
  Resources requests;
  Resources limits;
  std::vector<Port> ports;
  bool operator==(const Container&) const = default;
};

struct Named {
  std::string name;
  bool operator==(const Named&) const = default;
};

struct PodSpec {
  std::string schedulerName;
  std::string priorityClass;
  std::optional<int> priority;
  std::string preemptionPolicy;
  int graceSeconds = 30;
  bool hostNetwork = false;
  std::vector<Container> containers;
  std::vector<Container> initContainers;
  Resources overhead;
  Resources podRequests;
  Labels nodeSelector;
  std::optional<std::vector<NodeTerm>> requiredNodes;
  std::vector<PreferredNodeTerm> preferredNodes;
  PodAffinity affinity;
  PodAffinity antiAffinity;
  std::vector<SpreadRule> spread;
  std::vector<Toleration> tolerations;
  std::vector<Named> gates;
  bool operator==(const PodSpec&) const = default;
};

// A workload that controls a pod or a PodGroup. The kind is a WorkloadKind's name, where there is one.
struct PodOwner {
  std::string kind;
  std::string name;
  bool operator==(const PodOwner&) const = default;
};

struct PodTemplate {
  Labels labels;
  Labels annotations;
  std::vector<PodOwner> owners;
  PodSpec spec;
  bool operator==(const PodTemplate&) const = default;
};

}  // namespace fairground
