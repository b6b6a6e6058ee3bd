#pragma once

#include <memory>

#include "core/model/input_error.h"
#include "core/model/pod_spec.h"
#include "core/model/time.h"

// The things in a cluster. One with the same name and a later `at` replaces an earlier one.
namespace fairground {

struct Object {
  std::string name;
  Time at{};
  // Only objects that an API server has stored have one. They are taken as they are, without admission's defaults.
  std::optional<Timestamp> created;
  Place place;
  bool operator==(const Object&) const = default;
};

struct NamespacedObject : Object {
  std::string space = "default";
  bool operator==(const NamespacedObject&) const = default;
};

inline std::string keyOf(const Object& object) { return object.name; }
inline std::string keyOf(const NamespacedObject& object) { return object.space + "/" + object.name; }

struct Image {
  Names names;
  std::int64_t bytes = 0;
  bool operator==(const Image&) const = default;
};

// One node called `name`, or with a count that many, called name-0, name-1 and so on.
struct Node : Object {
  std::optional<int> count;
  Resources size;
  Labels labels;
  std::vector<Taint> taints;
  bool cordoned = false;
  std::vector<Image> images;
  bool removed = false;
  bool operator==(const Node&) const = default;
};

struct NodeGroups {
  Names required;
  Names preferred;
  bool operator==(const NodeGroups&) const = default;
};

struct NodeGroupAffinity {
  NodeGroups affinity;
  NodeGroups antiAffinity;
  bool operator==(const NodeGroupAffinity&) const = default;
};

struct Queue : Object {
  std::string parent;
  int weight = 1;
  Resources guarantee;
  Resources deserved;
  Resources capability;
  int priority = 0;
  bool reclaimable = true;
  std::string state = "Open";
  std::optional<NodeGroupAffinity> nodeGroups;
  Labels annotations;
  int maxApplications = 0;
  Labels properties;
  bool removed = false;
  bool admission = false;  // it came as a manifest, which Volcano's webhook checks
  bool operator==(const Queue&) const = default;
};

struct PriorityClass : Object {
  int value = 0;
  bool globalDefault = false;
  std::string preemptionPolicy;
  Labels annotations;
  bool operator==(const PriorityClass&) const = default;
};

struct PodGroup : NamespacedObject {
  std::string queue = "default";
  int minMember = 0;
  std::map<std::string, int, std::less<>> minTaskMember;
  std::optional<Resources> minResources;
  std::string priorityClass;
  std::string phase;
  Labels labels;
  Labels annotations;
  std::vector<PodOwner> owners;
  bool operator==(const PodGroup&) const = default;
};

struct Condition {
  std::string type;
  std::string status;
  std::string reason;
  std::optional<Timestamp> since;
  bool operator==(const Condition&) const = default;
};

struct Pod : NamespacedObject {
  std::string uid;
  std::shared_ptr<const PodTemplate> form;  // shared between equal replicas
  std::string node;
  std::string nominatedNode;
  std::string phase;
  std::optional<Timestamp> deleted;  // when its grace period ends
  std::optional<int> deletionGrace;
  std::vector<Condition> conditions;
  bool operator==(const Pod&) const = default;

  bool finished() const { return phase == "Succeeded" || phase == "Failed"; }
  // One with a phase or a node says how things stand, and does not go through admission.
  bool submitted() const { return !created && phase.empty() && node.empty(); }
};

struct Quota : NamespacedObject {
  Resources hard;
  std::optional<Resources> used;
  bool operator==(const Quota&) const = default;
};

// A PodDisruptionBudget.
struct Budget : NamespacedObject {
  std::optional<LabelSelector> selector;
  std::string minAvailable;  // a count or a percentage
  std::string maxUnavailable;
  std::optional<int> allowed;
  std::optional<int> desiredHealthy;
  bool operator==(const Budget&) const = default;
};

}  // namespace fairground
