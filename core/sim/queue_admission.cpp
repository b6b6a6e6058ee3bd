// Volcano v1.15.1, pkg/webhooks/admission: queues/validate/validate_queue.go, jobs/validate/admit_job.go and
// podgroups/validate/validate_podgroup.go.
#include "core/sim/queue_admission.h"

#include <format>
#include <ranges>

#include "core/kube/validation.h"
#include "core/model/text.h"

namespace fairground {
namespace {

constexpr int deepest = 5;

bool isNested(const Queue& queue) { return !queue.parent.empty() && queue.parent != "root"; }

std::string shown(std::string_view resource, Amount amount) {
  return formatAmount(resource, static_cast<double>(amount));
}

std::string ownRefusal(const Queue& queue) {
  for (const Resources* amounts : {&queue.guarantee, &queue.deserved, &queue.capability}) {
    if (queue.name == "root" && !amounts->empty()) return "The resources of root cannot be changed.";
    for (const auto& [name, amount] : *amounts) {
      if (std::string why = kube::amountRefusal(name, amount); !why.empty()) return why;
    }
  }
  for (const auto& [name, amount] : queue.guarantee) {
    if (!queue.deserved.contains(name) || amountOf(queue.deserved, name) < amount)
      return std::format("It is guaranteed {}, so its deserved must be at least that.", shown(name, amount));
  }
  for (const auto& [name, amount] : queue.capability) {
    if (amountOf(queue.deserved, name) > amount)
      return std::format("Its deserved is above its capability of {}.", shown(name, amount));
  }
  const std::string_view path = valueOf(queue.annotations, "volcano.sh/hierarchy");
  const std::string_view weights = valueOf(queue.annotations, "volcano.sh/hierarchy-weights");
  const auto positive = [](std::string_view weight) { return parseNumber(weight) > 0; };
  if ((!path.empty() || !weights.empty()) &&
      (split(path, '/').size() != split(weights, '/').size() || !std::ranges::all_of(split(weights, '/'), positive))) {
    return "Each part of volcano.sh/hierarchy needs a weight above 0 in volcano.sh/hierarchy-weights.";
  }
  return kube::nameRefusal(queue.name);
}

// An amount that the parent does not give counts as 0.
std::string sumRefusal(const Queue& parent, std::string_view field, const Resources& own, const Resources& children) {
  for (const auto& [name, amount] : children) {
    if (amount <= amountOf(own, name)) continue;
    return std::format("The children of {} would have a {} of {} in all, and its own is {}.", parent.name, field,
                       shown(name, amount), shown(name, amountOf(own, name)));
  }
  return "";
}

std::string sumsRefusal(const Queue& parent, const Resources& guarantee, const Resources& deserved) {
  const std::string why = sumRefusal(parent, "guarantee", parent.guarantee, guarantee);
  return why.empty() ? sumRefusal(parent, "deserved", parent.deserved, deserved) : why;
}

}  // namespace

QueueAdmission::QueueAdmission() {
  static const std::array builtIn{Queue{{.name = "root"}}, Queue{{.name = "default"}}};
  for (const Queue& queue : builtIn) store(queue);
}

const Queue* QueueAdmission::named(std::string_view name) const {
  const auto found = queues_.find(name);
  return found == queues_.end() ? nullptr : found->second;
}

const QueueAdmission::Family& QueueAdmission::familyOf(std::string_view parent) const {
  static const Family childless;
  const auto found = families_.find(parent);
  return found == families_.end() ? childless : found->second;
}

void QueueAdmission::store(const Queue& queue) {
  const auto count = [&](const Queue& child, int sign) -> Family& {
    Family& family = families_[child.parent];
    add(family.guarantee, child.guarantee, sign);
    add(family.deserved, child.deserved, sign);
    return family;
  };
  if (const auto before = queues_.extract(queue.name)) count(*before.mapped(), -1).children.erase(queue.name);
  if (queue.removed) return;
  queues_[queue.name] = &queue;
  count(queue, 1).children.insert(queue.name);
}

std::string QueueAdmission::missing(std::string_view name) const {
  constexpr std::size_t mostCompared = 200;
  std::vector<std::string_view> names;
  for (const std::string_view known : queues_ | std::views::keys | std::views::take(mostCompared)) {
    if (known != "root") names.push_back(known);
  }
  return std::format("There is no queue {}. {}", inQuotes(name), suggest(name, names));
}

std::string QueueAdmission::refusalFromAbove(const Queue& queue) const {
  if (queue.parent == queue.name && isNested(queue)) return "It cannot be its own parent.";
  Resources nearest;
  int depth = 1;
  for (const Queue* below = &queue; isNested(*below); below = named(below->parent)) {
    if (named(below->parent) == nullptr) return missing(below->parent);
    if (++depth > deepest) return std::format("Queues may be nested only {} deep.", deepest);
    for (const auto& [name, amount] : named(below->parent)->capability) {
      if (amount > 0 && nearest.emplace(name, amount).second && amountOf(queue.capability, name) > amount)
        return std::format("Its capability is above the {} of {}.", shown(name, amount), below->parent);
    }
  }
  if (!isNested(queue)) return "";
  Resources guarantee = queue.guarantee;
  Resources deserved = queue.deserved;
  add(guarantee, familyOf(queue.parent).guarantee);
  add(deserved, familyOf(queue.parent).deserved);
  if (const Queue* before = named(queue.name); before != nullptr && before->parent == queue.parent) {
    add(guarantee, before->guarantee, -1);
    add(deserved, before->deserved, -1);
  }
  return sumsRefusal(*named(queue.parent), guarantee, deserved);
}

std::string QueueAdmission::refusalFromBelow(const Queue& queue) const {
  if (queue.name == "root") return "";
  const Family& family = familyOf(queue.name);
  for (const auto& [name, amount] : queue.capability) {
    std::vector<std::string_view> below(family.children.begin(), family.children.end());
    for (std::size_t i = 0; i < below.size() && i < queues_.size(); ++i) {
      const Amount theirs = amountOf(named(below[i])->capability, name);
      if (theirs > amount) return std::format("Its capability is below the {} of {}.", shown(name, theirs), below[i]);
      if (theirs == 0) std::ranges::copy(familyOf(below[i]).children, std::back_inserter(below));
    }
  }
  return sumsRefusal(queue, family.guarantee, family.deserved);
}

std::string QueueAdmission::queueRefusal(const Queue& queue) const {
  if (queue.removed) return familyOf(queue.name).children.empty() ? "" : "It still has queues below it.";
  std::string why = ownRefusal(queue);
  if (why.empty()) why = refusalFromAbove(queue);
  return why.empty() ? refusalFromBelow(queue) : why;
}

std::string QueueAdmission::groupRefusal(std::string_view queue) const {
  if (named(queue) == nullptr) return missing(queue);
  if (named(queue)->state == "Open") return "";
  return std::format("The queue {} is {}, and only an Open queue takes jobs.", queue, named(queue)->state);
}

std::string QueueAdmission::jobRefusal(std::string_view queue) const {
  if (std::string why = groupRefusal(queue); !why.empty()) return why;
  if (queue != "root" && familyOf(queue).children.empty()) return "";
  return std::format("The queue {} has queues below it, and only a leaf takes jobs.", queue);
}

}  // namespace fairground
