#include "core/io/export/manifest_tree.h"

#include "core/model/text.h"

namespace fairground {
namespace {

constexpr std::string_view volcanoVersion = "scheduling.volcano.sh/v1beta1";

}  // namespace

Tree manifestHead(std::string_view apiVersion, std::string_view kind) {
  Tree manifest;
  manifest.set("apiVersion", Tree::ofText(apiVersion));
  manifest.set("kind", Tree::ofText(kind));
  return manifest;
}

void annotate(Tree& object, std::string_view key, std::string_view value) {
  object.reach("metadata.annotations").set(key, Tree::ofText(value));
}

void writeTemplate(const PodTemplate& form, Tree& object) {
  object.reach("metadata");
  writeFields<Dialect::Kube>(form, object);
  for (const auto& [key, value] : form.annotations) annotate(object, key, value);
}

Tree manifestOf(const Node& node) { return manifestOf(node, "v1", "Node"); }

Tree manifestOf(const Queue& queue) {
  Tree manifest = manifestOf(queue, volcanoVersion, "Queue");
  // A stored queue has no defaults to fall back on.
  if (!queue.created) return manifest;
  if (queue.weight == Queue{}.weight) manifest.reach("spec").set("weight", Tree::ofInteger(queue.weight));
  if (queue.state == Queue{}.state) manifest.reach("status").set("state", Tree::ofText(queue.state));
  return manifest;
}

Tree manifestOf(const PriorityClass& priorityClass) {
  return manifestOf(priorityClass, "scheduling.k8s.io/v1", "PriorityClass");
}

Tree manifestOf(const Quota& quota) { return manifestOf(quota, "v1", "ResourceQuota"); }

Tree manifestOf(const Budget& budget) {
  Tree manifest = manifestOf(budget, "policy/v1", "PodDisruptionBudget");
  // In quotes, Kubernetes takes only a percentage.
  for (Tree& member : manifest.reach("spec").children) {
    if (parseInteger(member.text)) member.kind = Tree::Kind::Integer;
  }
  return manifest;
}

Tree manifestOf(const PodGroup& group) { return manifestOf(group, volcanoVersion, "PodGroup"); }

Tree manifestOf(const Pod& pod) {
  Tree manifest = manifestOf(pod, "v1", "Pod");
  writeTemplate(*pod.form, manifest);
  return manifest;
}

}  // namespace fairground
