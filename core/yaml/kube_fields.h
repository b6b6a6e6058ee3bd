#pragma once

#include "core/yaml/fields.h"

// The fields of Kubernetes objects that scheduling reads. Nothing else is kept.
namespace fairground {

inline constexpr std::string_view taintEffects = "NoSchedule PreferNoSchedule NoExecute";

template <>
struct Kube<Requirement> {
  static void fields(auto& field) {
    field("key", &Requirement::key);
    field("operator", &Requirement::op, {.oneOf = "In NotIn Exists DoesNotExist Gt Lt", .required = true});
    field("values", &Requirement::values);
  }
};

template <>
struct Kube<LabelSelector> {
  static void fields(auto& field) {
    field("matchLabels", &LabelSelector::labels);
    field("matchExpressions", &LabelSelector::expressions);
  }
};

template <>
struct Kube<NodeTerm> {
  static void fields(auto& field) {
    field("matchExpressions", &NodeTerm::expressions);
    field("matchFields", &NodeTerm::fields);
  }
};

template <>
struct Kube<PreferredNodeTerm> {
  static void fields(auto& field) {
    field("weight", &PreferredNodeTerm::weight, {.least = 0});
    field("preference", &PreferredNodeTerm::term);
  }
};

template <>
struct Kube<PodTerm> {
  static void fields(auto& field) {
    field("labelSelector", &PodTerm::selector);
    field("namespaces", &PodTerm::namespaces);
    field("namespaceSelector", &PodTerm::namespaceSelector);
    field("topologyKey", &PodTerm::topologyKey, {.required = true});
    field("matchLabelKeys", &PodTerm::matchLabelKeys);
    field("mismatchLabelKeys", &PodTerm::mismatchLabelKeys);
  }
};

template <>
struct Kube<PreferredPodTerm> {
  static void fields(auto& field) {
    field("weight", &PreferredPodTerm::weight, {.least = 0});
    field("podAffinityTerm", &PreferredPodTerm::term);
  }
};

template <>
struct Kube<PodAffinity> {
  static void fields(auto& field) {
    field("requiredDuringSchedulingIgnoredDuringExecution", &PodAffinity::required);
    field("preferredDuringSchedulingIgnoredDuringExecution", &PodAffinity::preferred);
  }
};

template <>
struct Kube<SpreadRule> {
  static void fields(auto& field) {
    field("maxSkew", &SpreadRule::maxSkew, {.least = 1, .required = true});
    field("topologyKey", &SpreadRule::topologyKey, {.required = true});
    field("whenUnsatisfiable", &SpreadRule::whenUnsatisfiable,
          {.oneOf = "DoNotSchedule ScheduleAnyway", .required = true});
    field("labelSelector", &SpreadRule::selector);
    field("minDomains", &SpreadRule::minDomains);
    field("nodeAffinityPolicy", &SpreadRule::nodeAffinityPolicy, {.oneOf = "Honor Ignore"});
    field("nodeTaintsPolicy", &SpreadRule::nodeTaintsPolicy, {.oneOf = "Honor Ignore"});
    field("matchLabelKeys", &SpreadRule::matchLabelKeys);
  }
};

template <>
struct Kube<Taint> {
  static void fields(auto& field) {
    field("key", &Taint::key);
    field("value", &Taint::value);
    field("effect", &Taint::effect, {.oneOf = taintEffects, .required = true});
  }
};

template <>
struct Kube<Toleration> {
  static void fields(auto& field) {
    field("key", &Toleration::key);
    field("operator", &Toleration::op, {.oneOf = "Equal Exists"});
    field("value", &Toleration::value);
    field("effect", &Toleration::effect, {.oneOf = taintEffects});
  }
};

template <>
struct Kube<Port> {
  static void fields(auto& field) {
    field("containerPort", &Port::containerPort);
    field("hostPort", &Port::hostPort);
    field("hostIP", &Port::hostIp);
    field("protocol", &Port::protocol);
  }
};

template <>
struct Kube<Container> {
  static void fields(auto& field) {
    field("image", &Container::image);
    field("restartPolicy", &Container::restartPolicy);
    field("resources.requests", &Container::requests);
    field("resources.limits", &Container::limits);
    field("ports", &Container::ports);
  }
};

template <>
struct Kube<Named> {
  static void fields(auto& field) { field("name", &Named::name); }
};

template <>
struct Kube<PodSpec> {
  static void fields(auto& field) {
    field("schedulerName", &PodSpec::schedulerName);
    field("priorityClassName", &PodSpec::priorityClass);
    field("priority", &PodSpec::priority);
    field("preemptionPolicy", &PodSpec::preemptionPolicy, {.oneOf = "PreemptLowerPriority Never"});
    field("terminationGracePeriodSeconds", &PodSpec::graceSeconds);
    field("hostNetwork", &PodSpec::hostNetwork);
    field("containers", &PodSpec::containers);
    field("initContainers", &PodSpec::initContainers);
    field("overhead", &PodSpec::overhead);
    field("resources.requests", &PodSpec::podRequests);
    field("nodeSelector", &PodSpec::nodeSelector);
    field("affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms",
          &PodSpec::requiredNodes);
    field("affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution", &PodSpec::preferredNodes);
    field("affinity.podAffinity", &PodSpec::affinity);
    field("affinity.podAntiAffinity", &PodSpec::antiAffinity);
    field("topologySpreadConstraints", &PodSpec::spread);
    field("tolerations", &PodSpec::tolerations);
    field("schedulingGates", &PodSpec::gates);
  }
};

template <>
struct Kube<PodOwner> {
  static void fields(auto& field) {
    field("kind", &PodOwner::kind);
    field("name", &PodOwner::name);
  }
};

template <>
struct Kube<PodTemplate> {
  static void fields(auto& field) {
    field("metadata.labels", &PodTemplate::labels);
    field("metadata.ownerReferences", &PodTemplate::owners);
    field("spec", &PodTemplate::spec);
  }
};

// Annotations are left to the manifest reader, which keeps only some.
void objectFields(auto& field) {
  field("metadata.name", &Object::name);
  field("metadata.creationTimestamp", &Object::created);
}

void namespacedFields(auto& field) {
  objectFields(field);
  field("metadata.namespace", &NamespacedObject::space);
}

template <>
struct Kube<NamespacedObject> {
  static void fields(auto& field) { namespacedFields(field); }
};

template <>
struct Kube<Image> {
  static void fields(auto& field) {
    field("names", &Image::names);
    field("sizeBytes", &Image::bytes, {.least = 0});
  }
};

template <>
struct Kube<Node> {
  static void fields(auto& field) {
    objectFields(field);
    field("metadata.labels", &Node::labels);
    field("spec.taints", &Node::taints);
    field("spec.unschedulable", &Node::cordoned);
    field("status.allocatable", &Node::size);
    field("status.images", &Node::images);
  }
};

template <>
struct Kube<NodeGroups> {
  static void fields(auto& field) {
    field("requiredDuringSchedulingIgnoredDuringExecution", &NodeGroups::required);
    field("preferredDuringSchedulingIgnoredDuringExecution", &NodeGroups::preferred);
  }
};

template <>
struct Kube<NodeGroupAffinity> {
  static void fields(auto& field) {
    field("nodeGroupAffinity", &NodeGroupAffinity::affinity);
    field("nodeGroupAntiAffinity", &NodeGroupAffinity::antiAffinity);
  }
};

template <>
struct Kube<Queue> {
  static void fields(auto& field) {
    objectFields(field);
    field("spec.parent", &Queue::parent);
    field("spec.weight", &Queue::weight, {.least = 0});
    field("spec.guarantee.resource", &Queue::guarantee);
    field("spec.deserved", &Queue::deserved);
    field("spec.capability", &Queue::capability);
    field("spec.priority", &Queue::priority);
    field("spec.reclaimable", &Queue::reclaimable);
    field("spec.affinity", &Queue::nodeGroups);
    field("status.state", &Queue::state);
  }
};

template <>
struct Kube<PriorityClass> {
  static void fields(auto& field) {
    objectFields(field);
    field("value", &PriorityClass::value);
    field("globalDefault", &PriorityClass::globalDefault);
    field("preemptionPolicy", &PriorityClass::preemptionPolicy, {.oneOf = "PreemptLowerPriority Never"});
  }
};

template <>
struct Kube<PodGroup> {
  static void fields(auto& field) {
    namespacedFields(field);
    field("metadata.labels", &PodGroup::labels);
    field("metadata.ownerReferences", &PodGroup::owners);
    field("spec.queue", &PodGroup::queue);
    field("spec.minMember", &PodGroup::minMember, {.least = 0});
    field("spec.minTaskMember", &PodGroup::minTaskMember, {.least = 0});
    field("spec.minResources", &PodGroup::minResources);
    field("spec.priorityClassName", &PodGroup::priorityClass);
    field("status.phase", &PodGroup::phase, {.oneOf = "Pending Inqueue Running Unknown Completed"});
  }
};

template <>
struct Kube<Condition> {
  static void fields(auto& field) {
    field("type", &Condition::type);
    field("status", &Condition::status);
    field("reason", &Condition::reason);
    field("lastTransitionTime", &Condition::since);
  }
};

// Without its template, which is read from the same object.
template <>
struct Kube<Pod> {
  static void fields(auto& field) {
    namespacedFields(field);
    field("metadata.uid", &Pod::uid);
    field("metadata.deletionTimestamp", &Pod::deleted);
    field("metadata.deletionGracePeriodSeconds", &Pod::deletionGrace);
    field("spec.nodeName", &Pod::node);
    field("status.phase", &Pod::phase, {.oneOf = "Pending Running Succeeded Failed Unknown"});
    field("status.nominatedNodeName", &Pod::nominatedNode);
    field("status.conditions", &Pod::conditions);
  }
};

template <>
struct Kube<Quota> {
  static void fields(auto& field) {
    namespacedFields(field);
    field("spec.hard", &Quota::hard);
    field("status.used", &Quota::used);
  }
};

template <>
struct Kube<Budget> {
  static void fields(auto& field) {
    namespacedFields(field);
    field("spec.selector", &Budget::selector);
    field("spec.minAvailable", &Budget::minAvailable);
    field("spec.maxUnavailable", &Budget::maxUnavailable);
    field("status.disruptionsAllowed", &Budget::allowed);
    field("status.desiredHealthy", &Budget::desiredHealthy);
  }
};

// A Volcano Job and its tasks, without their templates and policies.
template <>
struct Kube<Role> {
  static void fields(auto& field) {
    field("name", &Role::name);
    field("replicas", &Role::pods, {.least = 0});
    field("minAvailable", &Role::min, {.least = 0});
    field("dependsOn.name", &Role::after);
  }
};

template <>
struct Kube<Job> {
  static void fields(auto& field) {
    namespacedFields(field);
    field("metadata.labels", &Job::labels);
    field("spec.queue", &Job::queue);
    field("spec.minAvailable", &Job::min, {.least = 0});
    field("spec.priorityClassName", &Job::priorityClass);
    field("spec.maxRetry", &Job::maxRetry, {.least = 0});
  }
};

}  // namespace fairground
