#include "core/io/scenario_writer.h"

#include <functional>

#include "core/io/export/manifest_tree.h"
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

void forEachManifest(const Scenario& scenario, const std::function<void(Tree)>& visit) {
  const auto each = [&](const auto&... lists) {
    (std::ranges::for_each(lists, [&](const auto& object) { visit(manifestOf(object)); }), ...);
  };
  each(scenario.priorityClasses, scenario.quotas, scenario.budgets, scenario.groups, scenario.pods);
}

// With null for each section that is empty, and for the manifests.
Tree outlineTree(const Scenario& scenario) {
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
  return document;
}

}  // namespace

Tree scenarioTree(const Scenario& scenario) {
  Tree document = outlineTree(scenario);
  forEachManifest(scenario, [&](Tree manifest) { sectionOf(document, "manifests").push(std::move(manifest)); });
  std::erase_if(document.children, [](const Tree& section) { return section.kind == Tree::Kind::Null; });
  return document;
}

Tree jobTree(const Job& job) { return writeValue<Dialect::Compact>(job); }

// A manifest at a time, since a large cluster's would not fit in memory as one tree.
std::string writeScenario(const Scenario& scenario) {
  const auto textOf = [](Tree section) {
    Tree alone{.kind = Tree::Kind::Map};
    alone.children.push_back(std::move(section));
    return toYaml(alone, YamlStyle::Compact);
  };
  std::string text;
  for (Tree document = outlineTree(scenario); Tree & section : document.children) {
    if (section.key != "manifests") {
      if (section.kind != Tree::Kind::Null) text += textOf(std::move(section));
      continue;
    }
    bool first = true;
    forEachManifest(scenario, [&](Tree manifest) {
      Tree list = section;
      list.push(std::move(manifest));
      const std::string entry = textOf(std::move(list));
      text.append(entry, std::exchange(first, false) ? 0 : entry.find('\n') + 1);
    });
  }
  return text;
}

}  // namespace fairground
