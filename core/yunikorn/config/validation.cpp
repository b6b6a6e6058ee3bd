// YuniKorn v1.9.0, pkg/common/configs/configvalidator.go.
#include "core/yunikorn/config/validation.h"

#include <algorithm>
#include <format>
#include <set>

#include "core/model/text.h"
#include "core/yunikorn/config/access.h"
#include "core/yunikorn/config/quantities.h"

namespace fairground::yunikorn {
namespace {

[[noreturn]] void refuse(const Place& place, std::string_view fault, std::string mend) {
  throw InputError(place, std::format("YuniKorn refuses this configuration: {}.", fault), std::move(mend));
}

void requireWithin(const Resources& amounts, std::string_view what, const Resources& limit, std::string_view limitIs,
                   const Place& place) {
  for (const auto& [name, amount] : amounts) {
    if (!limit.contains(name) || amount <= amountOf(limit, name)) continue;
    const auto shown = [&](Amount units) {
      return formatAmount(name, static_cast<double>(units) * static_cast<double>(scaleOf(name)));
    };
    refuse(place, std::format("{}, {}, is above {}, {}", what, shown(amount), limitIs, shown(amountOf(limit, name))),
           "Lower the first, or raise the second.");
  }
}

Resources tightest(Resources limit, const Resources& other) {
  for (const auto& [name, amount] : other)
    limit[name] = std::min(limit.try_emplace(name, amount).first->second, amount);
  return limit;
}

bool anyPositive(const Resources& amounts) {
  return std::ranges::any_of(amounts, [](const auto& entry) { return entry.second > 0; });
}

Resources quantitiesOf(const Quotas& quotas, std::optional<Labels> Quotas::* part) {
  return readQuantities((quotas.*part).value_or(Labels{}), quotas.place);
}

// Returns what the queue guarantees, or else what its children do.
Resources checkQuotas(const QueueSpec& queue, const Resources& maxAbove) {
  const Resources guaranteed = quantitiesOf(queue.resources, &Quotas::guaranteed);
  const Resources own = quantitiesOf(queue.resources, &Quotas::max);
  requireWithin(guaranteed, "what " + queue.name + " is guaranteed", own, "its max", queue.place);
  requireWithin(own, "the max of " + queue.name, maxAbove, "that of a parent", queue.place);
  const Resources max = tightest(own, maxAbove);
  Resources below;
  for (const QueueSpec& child : queue.queues) add(below, checkQuotas(child, max));
  const std::string sum = "what the children of " + queue.name + " are guaranteed";
  requireWithin(below, sum, guaranteed, "its own guarantee", queue.place);
  requireWithin(below, sum, max, "its max", queue.place);
  return anyPositive(guaranteed) ? guaranteed : below;
}

// What the limits above a queue allow each user, or each group.
struct Allowance {
  Resources resources;
  std::int64_t applications = 0;
};
using Allowances = std::map<std::string_view, Allowance>;

void checkLimit(const Limit& limit, const QueueSpec& queue) {
  if (limit.users.empty() && limit.groups.empty()) refuse(limit.place, "a limit names nobody", "Add users or groups.");
  const Resources most = readQuantities(limit.maxResources, limit.place);
  if (most.empty() ? limit.maxApplications == 0 : !anyPositive(most))
    refuse(limit.place, "a limit limits nothing", "Give it maxresources or maxapplications above zero.");
  if (queue.maxApplications != 0 && limit.maxApplications > queue.maxApplications)
    refuse(limit.place, "a limit allows more applications than " + queue.name + " does", "Lower it.");
  requireWithin(most, "a limit", quantitiesOf(queue.resources, &Quotas::max), "the max of " + queue.name, limit.place);
}

void checkLimitsOn(const QueueSpec& queue, Names Limit::* subjects, const Allowances& above) {
  const bool ofGroups = subjects == &Limit::groups;
  Allowances here = above;
  std::set<std::string_view> seen;
  for (const Limit& limit : queue.limits) {
    for (const std::string& name : limit.*subjects) {
      if (name != "*" && !(ofGroups ? isGroupName(name) : isUserName(name)))
        refuse(limit.place, inQuotes(name) + " is not a valid name", "Start it with a letter.");
      if (!seen.insert(name).second) refuse(limit.place, inQuotes(name) + " has two limits here", "Remove one.");
      if (name != "*" && seen.contains("*"))
        refuse(limit.place, inQuotes(name) + " comes after \"*\"", "Put \"*\" last.");
      Allowance own{.resources = readQuantities(limit.maxResources), .applications = limit.maxApplications};
      const auto outer = above.find(above.contains(name) ? std::string_view(name) : "*");
      if (outer != above.end()) {
        const auto& [resources, applications] = outer->second;
        requireWithin(own.resources, "the limit of " + name, resources, "that in a parent queue", limit.place);
        if (applications != 0 && (own.applications == 0 || own.applications > applications)) {
          refuse(limit.place, name + " may run more applications here than in a parent queue",
                 std::format("Set maxapplications to at most {}.", applications));
        }
        if (outer->first == name) own.resources = tightest(own.resources, resources);
      }
      here[name] = std::move(own);
    }
    if (ofGroups && seen.size() == 1 && seen.contains("*"))
      refuse(limit.place, "\"*\" is the only group with a limit", "Give a named group a limit first.");
  }
  for (const QueueSpec& child : queue.queues) checkLimitsOn(child, subjects, here);
}

void checkQueue(const QueueSpec& queue) {
  for (const std::string* acl : {&queue.adminAcl, &queue.submitAcl}) {
    if (std::ranges::count(*acl, ' ') > 1)
      refuse(queue.place, "the ACL " + inQuotes(*acl) + " has more than one space",
             "Write \"user1,user2 group1,group2\".");
  }
  for (const Limit& limit : queue.limits) checkLimit(limit, queue);
  if (queue.parent || !queue.queues.empty()) {
    for (const auto part : {&Quotas::guaranteed, &Quotas::max}) quantitiesOf(queue.childTemplate.resources, part);
  }
  std::set<std::string> names;
  for (const QueueSpec& child : queue.queues) {
    if (!isQueueName(child.name))
      refuse(child.place, inQuotes(child.name) + " is not a queue name", "Use 1 to 64 letters, digits and _:#/@-.");
    if (!names.insert(lowerCase(child.name)).second)
      refuse(child.place, queue.name + " has two children called " + inQuotes(child.name), "Rename one.");
    if (queue.maxApplications != 0 && (child.maxApplications == 0 || child.maxApplications > queue.maxApplications)) {
      refuse(child.place, child.name + " may run more applications than its parent",
             std::format("Set its maxapplications to at most {}.", queue.maxApplications));
    }
  }
}

// The queue that a rule and its parents name outright, and whether a rule of another kind goes on from it.
struct FixedPart {
  std::string path;
  bool goesOn = false;
};

FixedPart checkRule(const PlacementRule& rule) {
  if (!isGroupName(rule.name) || rule.name.find_first_of(":.-") != std::string::npos)
    refuse(rule.place, inQuotes(rule.name) + " is not a rule's name", "Use provided, user, tag or fixed.");
  const Filter& filter = rule.filter;
  if (const std::string type = lowerCase(filter.type); !type.empty() && type != "allow" && type != "deny")
    refuse(rule.place, inQuotes(filter.type) + " is not a type of filter", "Use allow or deny.");
  if ((filter.users.size() == 1 && !isUserName(filter.users[0]) && !filter.userPattern) ||
      (filter.groups.size() == 1 && !isGroupName(filter.groups[0]) && !filter.groupPattern)) {
    throw InputError(rule.place, "This filter's entry is neither a name nor a regular expression that can be read.",
                     "Go's inline flags and Unicode classes are not modelled.");
  }
  const FixedPart part = rule.parent ? checkRule(*rule.parent) : FixedPart{};
  if (part.goesOn || rule.name != "fixed") return {.path = part.path, .goesOn = true};
  if (!rule.value.starts_with("root")) return {.path = (part.path.empty() ? "root" : part.path) + "." + rule.value};
  if (!part.path.empty()) refuse(rule.place, "a fixed rule has both a full path and a parent rule", "Remove one.");
  return {.path = rule.value};
}

// These checks go by the "parent" flag as written, even where a queue has children.
void checkTarget(const PlacementRule& rule, const FixedPart& part, const PartitionSpec& partition) {
  if (part.path.empty()) return;
  const QueueSpec* queue = nullptr;
  const std::string path = lowerCase(part.path);
  for (const std::string_view name : split(path, '.')) {
    const auto& choices = queue != nullptr ? queue->queues : partition.queues;
    if (choices.empty() && queue != nullptr && !queue->parent)
      refuse(rule.place, "a rule puts " + part.path + " below the leaf " + queue->name,
             "Give that queue \"parent: true\".");
    const auto found = std::ranges::find(choices, name, &QueueSpec::name);
    if (found == choices.end() && rule.create) return;
    if (found == choices.end())
      refuse(rule.place, "a rule names " + part.path + ", which does not exist",
             "Add that queue, or \"create: true\".");
    queue = &*found;
  }
  if (queue != nullptr && queue->parent != part.goesOn) {
    refuse(rule.place, "a rule takes " + part.path + (part.goesOn ? " for a parent" : " for a leaf"),
           part.goesOn ? "Give that queue \"parent: true\"." : "Name a leaf.");
  }
}

void checkNodeSorting(const PartitionSpec& partition) {
  const auto& [type, weights] = partition.nodeSorting;
  if (!type.empty() && type != "fair" && type != "binpacking")
    refuse(partition.place, inQuotes(type) + " is not a node sort policy", "Use fair or binpacking.");
  for (const auto& [name, weight] : weights) {
    if (parseNumber(weight).value_or(-1) < 0)
      refuse(partition.place, "the weight of " + name + " is " + inQuotes(weight), "Use a number from 0 up.");
  }
}

}  // namespace

void validate(const PartitionSpec& partition) {
  const QueueSpec& root = partition.root();
  if (root.name != "root") refuse(root.place, "the top queue is " + inQuotes(root.name), "Write root in lower case.");
  if (root.resources.guaranteed || root.resources.max)
    refuse(root.place, "root has resources", "Remove them: root's max is the whole cluster.");
  if (!partition.limits.empty() && partition.limits != root.limits)
    refuse(root.place, "the partition and root have different limits", "Keep one list.");
  forEachQueue(root, [](const QueueSpec& queue, const std::string& /*path*/) { checkQueue(queue); });
  checkQuotas(root, {});
  for (const PlacementRule& rule : partition.rules) checkTarget(rule, checkRule(rule), partition);
  checkNodeSorting(partition);
  checkLimitsOn(root, &Limit::users, {});
  checkLimitsOn(root, &Limit::groups, {});
}

// pkg/scheduler/placement: newRule, and each rule's initialise.
void checkBuildable(const PlacementRule& rule) {
  constexpr auto kinds = std::to_array<std::string_view>({"provided", "user", "tag", "fixed"});
  const std::string kind = lowerCase(rule.name);
  if (std::ranges::count(kinds, kind) == 0)
    throw InputError(rule.place, std::format("There is no placement rule {}.", inQuotes(rule.name)),
                     suggest(kind, kinds));
  if ((kind == "tag" || kind == "fixed") && rule.value.empty())
    throw InputError(rule.place, std::format("A {} rule has no value.", kind), "Add one.");
  const bool isPath = !rule.value.contains(' ') && std::ranges::all_of(split(rule.value, '.'), isQueueName);
  if (kind == "fixed" && (!isPath || (rule.parent && lowerCase(rule.value).starts_with("root")))) {
    throw InputError(rule.place, std::format("A fixed rule cannot have the value {}.", inQuotes(rule.value)),
                     "Give a full path, or a name and a parent rule.");
  }
  if (rule.parent) checkBuildable(*rule.parent);
}

}  // namespace fairground::yunikorn
