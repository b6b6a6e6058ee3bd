#include "core/yunikorn/config/writing.h"

#include "core/model/text.h"
#include "core/yaml/field_writer.h"
#include "core/yaml/yaml_writer.h"

namespace fairground::yunikorn {
namespace {

void replaceMember(Tree& map, std::string_view key, Tree value) {
  std::erase_if(map.children, [&](const Tree& member) { return member.key == key; });
  if (!value.children.empty() || !value.text.empty()) map.set(key, std::move(value));
}

// Keeps what `written` says of the fields that a scenario's queue does not have.
Tree queueTree(const QueueSpec& spec, Tree written) {
  if (written.kind == Tree::Kind::Null) written.set("name", Tree::ofText(spec.name));
  Tree resources;
  if (spec.resources.guaranteed) resources.set("guaranteed", writeValue<Dialect::Kube>(*spec.resources.guaranteed));
  if (spec.resources.max) resources.set("max", writeValue<Dialect::Kube>(*spec.resources.max));
  std::map<std::string, Tree> earlier;
  for (const Tree& child : written["queues"].children) earlier[lowerCase(child["name"].text)] = child;
  Tree children;
  for (const QueueSpec& child : spec.queues) children.push(queueTree(child, earlier[lowerCase(child.name)]));
  replaceMember(written, "resources", std::move(resources));
  replaceMember(written, "maxapplications", spec.maxApplications != 0 ? Tree::ofInteger(spec.maxApplications) : Tree{});
  replaceMember(written, "properties", writeValue<Dialect::Kube>(spec.properties));
  replaceMember(written, "queues", std::move(children));
  return written;
}

void renameBelow(Tree& tree, std::string_view list, const Rename& rename) {
  const bool isRule = list == "placementrules" || tree.key == "parent";
  const bool fixed = isRule && lowerCase(tree["name"].text) == "fixed";
  std::erase_if(tree.children, [](const Tree& member) { return member.key == "checksum"; });
  for (Tree& child : tree.children) {
    const bool isName =
        child.key == "name" ? list == "queues" : child.key.empty() && (tree.key == "users" || tree.key == "groups");
    if (isName || child.key.ends_with("acl") || child.key == "limit" || (child.key == "value" && fixed)) {
      if (child.kind != Tree::Kind::Null)
        child = {.kind = Tree::Kind::Text, .key = child.key, .text = rename(child.text)};
    } else {
      renameBelow(child, tree.kind == Tree::Kind::List ? std::string_view(tree.key) : "", rename);
    }
  }
}

}  // namespace

std::string textOf(const Setup& setup) {
  const Config& config = configOf(*setup.policy);
  Tree document = config.document;
  Tree& partition = document.reach("partitions").children[config.used];
  const Tree& queues = partition["queues"];
  Tree root;
  if (queues.children.size() == 1 && lowerCase(queues.children.front()["name"].text) == "root") {
    root = queues.children.front();
  } else {
    root.set("name", Tree::ofText("root"));
    root.set("queues", queues);
  }
  Tree overlaid = queueTree(setup.partition.root(), root);
  if (overlaid == queueTree(config.partition().root(), root)) return setup.policy->text;
  replaceMember(partition, "queues", {.kind = Tree::Kind::List, .children = {std::move(overlaid)}});
  return toYaml(document, YamlStyle::Block);
}

Tree renamed(const Config& config, const Rename& rename) {
  for (const PlacementRule& first : config.partition().rules) {
    for (const PlacementRule* rule = &first; rule != nullptr; rule = rule->parent.get()) {
      if (rule->filter.userPattern || rule->filter.groupPattern) {
        throw InputError(rule->place, "This filter is a regular expression, which other names would not match.",
                         "To anonymize, list its users or groups instead.");
      }
    }
  }
  Tree document = config.document;
  renameBelow(document, "", rename);
  return document;
}

}  // namespace fairground::yunikorn
