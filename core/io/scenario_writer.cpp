#include "core/io/scenario_writer.h"

#include "core/model/well_known.h"
#include "core/yaml/field_writer.h"
#include "core/yaml/yaml_writer.h"

namespace fairground {
namespace {

Tree& sectionOf(Tree& document, std::string_view key) { return *std::ranges::find(document.children, key, &Tree::key); }

Tree policyTree(const Policy& policy) { return Tree::ofText(policy.preset.empty() ? policy.text : policy.preset); }

// A later entry gives only what differs from the earlier one of its name.
template <class T>
void shortenChanges(const std::vector<T>& objects, Tree& document, std::string_view key) {
  std::vector<const T*> inOrder;
  inOrder.reserve(objects.size());
  for (const T& object : objects) inOrder.push_back(&object);
  std::ranges::stable_sort(inOrder, {}, &T::at);
  std::map<std::string_view, const T*> latest;
  for (const T* object : inOrder) {
    const T* earlier = std::exchange(latest[object->name], object);
    if (earlier == nullptr || earlier->removed) continue;
    Tree& entry = sectionOf(document, key).children[static_cast<std::size_t>(object - objects.data())];
    writeFields<Dialect::Compact>(*object, entry = {}, *earlier);
  }
}

template <class T>
void writeManifests(const std::vector<T>& objects, std::string_view version, std::string_view kind, Tree& list) {
  for (const T& object : objects) {
    Tree& manifest = list.push({});
    manifest.set("apiVersion", Tree::ofText(version));
    manifest.set("kind", Tree::ofText(kind));
    writeFields<Dialect::Kube>(object, manifest);
    Labels annotations;
    if constexpr (requires { object.annotations; }) annotations = object.annotations;
    if constexpr (std::is_same_v<T, Pod>) {
      writeFields<Dialect::Kube>(*object.form, manifest);
      annotations = object.form->annotations;
    }
    if (object.at > Time(0)) annotations[std::string(keys::at)] = formatDuration(object.at);
    if (!annotations.empty()) manifest.reach("metadata").set("annotations", writeValue<Dialect::Kube>(annotations));
  }
}

}  // namespace

Tree scenarioTree(const Scenario& scenario) {
  Tree document;
  document.set("fairground", Tree::ofInteger(scenarioFormat));
  writeFields<Dialect::Compact>(scenario, document);
  shortenChanges(scenario.nodes, document, "nodes");
  shortenChanges(scenario.queues, document, "queues");
  for (const Policy& policy : scenario.policies) {
    if (policy.at == Time(0)) {
      sectionOf(document, "policy") = {.kind = Tree::Kind::Text, .key = "policy", .text = policyTree(policy).text};
      continue;
    }
    Tree& change = sectionOf(document, "policyChanges").push({});
    change.set("at", Tree::ofText(formatDuration(policy.at)));
    change.set("policy", policyTree(policy));
  }
  Tree& manifests = sectionOf(document, "manifests");
  writeManifests(scenario.priorityClasses, "scheduling.k8s.io/v1", "PriorityClass", manifests);
  writeManifests(scenario.quotas, "v1", "ResourceQuota", manifests);
  writeManifests(scenario.budgets, "policy/v1", "PodDisruptionBudget", manifests);
  writeManifests(scenario.groups, "scheduling.volcano.sh/v1beta1", "PodGroup", manifests);
  writeManifests(scenario.pods, "v1", "Pod", manifests);
  std::erase_if(document.children, [](const Tree& section) { return section.kind == Tree::Kind::Null; });
  return document;
}

std::string writeScenario(const Scenario& scenario) { return toYaml(scenarioTree(scenario), YamlStyle::Compact); }

}  // namespace fairground
