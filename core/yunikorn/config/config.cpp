#include "core/yunikorn/config/config.h"

#include <format>
#include <set>

#include "core/model/text.h"
#include "core/yaml/field_reader.h"
#include "core/yunikorn/config/access.h"

namespace fairground {

template <>
struct Compact<yunikorn::Quotas> {
  static void fields(auto& field) {
    field("guaranteed", &yunikorn::Quotas::guaranteed);
    field("max", &yunikorn::Quotas::max);
  }
};

template <>
struct Compact<yunikorn::Limit> {
  using Limit = yunikorn::Limit;
  static void fields(auto& field) {
    field("limit", &Limit::about, {.prose = true});
    field("users", &Limit::users, {.onlyAsList = true});
    field("groups", &Limit::groups, {.onlyAsList = true});
    field("maxresources", &Limit::maxResources);
    field("maxapplications", &Limit::maxApplications, {.least = 0});
  }
};

template <>
struct Compact<yunikorn::ChildTemplate> {
  static void fields(auto& field) {
    field("maxapplications", &yunikorn::ChildTemplate::maxApplications, {.least = 0});
    field("properties", &yunikorn::ChildTemplate::properties);
    field("resources", &yunikorn::ChildTemplate::resources);
  }
};

template <>
struct Compact<yunikorn::QueueSpec> {
  using Spec = yunikorn::QueueSpec;
  static void fields(auto& field) {
    field("name", &Spec::name);
    field("parent", &Spec::parent);
    field("resources", &Spec::resources);
    field("maxapplications", &Spec::maxApplications, {.least = 0});
    field("properties", &Spec::properties);
    field("adminacl", &Spec::adminAcl);
    field("submitacl", &Spec::submitAcl);
    field("childtemplate", &Spec::childTemplate);
    field("queues", &Spec::queues);
    field("limits", &Spec::limits);
  }
};

template <>
struct Compact<yunikorn::Filter> {
  static void fields(auto& field) {
    field("type", &yunikorn::Filter::type);
    field("users", &yunikorn::Filter::users, {.onlyAsList = true});
    field("groups", &yunikorn::Filter::groups, {.onlyAsList = true});
  }
};

template <>
struct Compact<yunikorn::PlacementRule> {
  using Placement = yunikorn::PlacementRule;
  static void fields(auto& field) {
    field("name", &Placement::name);
    field("create", &Placement::create);
    field("filter", &Placement::filter);
    field("parent", &Placement::parent);
    field("value", &Placement::value);
  }
};

template <>
struct Compact<yunikorn::PreemptionSwitches> {
  static void fields(auto& field) {
    field("enabled", &yunikorn::PreemptionSwitches::betweenQueues);
    field("quotapreemptionenabled", &yunikorn::PreemptionSwitches::onQuotaChange);
  }
};

template <>
struct Compact<yunikorn::NodeSorting> {
  static void fields(auto& field) {
    field("type", &yunikorn::NodeSorting::type);
    field("resourceweights", &yunikorn::NodeSorting::weights);
  }
};

template <>
struct Compact<yunikorn::Resolver> {
  static void fields(auto& field) { field("type", &yunikorn::Resolver::type); }
};

template <>
struct Compact<yunikorn::PartitionSpec> {
  using Spec = yunikorn::PartitionSpec;
  static void fields(auto& field) {
    field("name", &Spec::name);
    field("queues", &Spec::queues, {.required = true});
    field("placementrules", &Spec::rules);
    field("limits", &Spec::limits);
    field("preemption", &Spec::preemption);
    field("nodesortpolicy", &Spec::nodeSorting);
    field("usergroupresolver", &Spec::resolver);
  }
};

template <>
struct Compact<yunikorn::Config> {
  static void fields(auto& field) {
    field("partitions", &yunikorn::Config::partitions, {.required = true});
    field("checksum", &yunikorn::Config::checksum);
  }
};

namespace yunikorn {
namespace {

void refuseRepeatedKeys(Value value) {
  if (value.isScalar()) return;
  std::set<std::string_view> keys;
  for (const Value child : value.isMap() ? value.members() : value.items()) {
    if (value.isMap() && !keys.insert(child.key()).second)
      child.fail(std::format("{} is given twice, which YuniKorn refuses.", child.subject()), "Remove one.");
    refuseRepeatedKeys(child);
  }
}

void settleRoot(PartitionSpec& partition) {
  if (partition.queues.size() != 1 || lowerCase(partition.root().name) != "root") {
    QueueSpec root{.name = "root", .queues = std::move(partition.queues), .place = partition.place};
    partition.queues = {std::move(root)};
  }
  QueueSpec& root = partition.queues.front();
  root.parent = true;
  if (root.limits.empty()) root.limits = partition.limits;
}

void compileFilters(PlacementRule& rule) {
  rule.filter.userPattern = patternOf(rule.filter.users);
  rule.filter.groupPattern = patternOf(rule.filter.groups);
  if (rule.parent) compileFilters(*rule.parent);
}

}  // namespace

Config readConfig(Value document) {
  refuseRepeatedKeys(document);
  Config config;
  Notes unused;
  readFields<Dialect::Compact>(document, config, unused);
  config.document = Tree::of(document);
  std::set<std::string> names;
  for (PartitionSpec& partition : config.partitions) {
    const std::string name = partition.name.empty() ? "default" : lowerCase(partition.name);
    if (name == "default") config.used = names.size();
    if (!names.insert(name).second)
      throw InputError(partition.place, std::format("There is already a partition {}.", inQuotes(name)), "Rename one.");
    settleRoot(partition);
    std::ranges::for_each(partition.rules, compileFilters);
  }
  if (!names.contains("default")) {
    document["partitions"].fail(
        "No partition is called default, and on Kubernetes every application asks for that one.", "Rename one.");
  }
  return config;
}

void forEachQueue(const QueueSpec& queue, const std::function<void(const QueueSpec&, const std::string&)>& visit,
                  const std::string& above) {
  const std::string path = above.empty() ? queue.name : above + "." + queue.name;
  visit(queue, path);
  for (const QueueSpec& child : queue.queues) forEachQueue(child, visit, path);
}

}  // namespace yunikorn
}  // namespace fairground
