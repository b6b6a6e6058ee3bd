// YuniKorn v1.9.0: pkg/scheduler/placement, and createQueue in pkg/scheduler/partition.go.
#include "core/yunikorn/placement.h"

#include <format>

#include "core/model/text.h"
#include "core/yunikorn/queues.h"

namespace fairground::yunikorn {
namespace {

constexpr Rule noRules{"placement/no-rules", Verdict::Defect, "One rule cannot be built, so YuniKorn has none at all"};
constexpr Rule nothingToGoBy{"placement/no-value", Verdict::Info, "{text}: the application gives it nothing to go by"};
constexpr Rule filteredOut{"placement/filtered", Verdict::Info, "{text}: its filter leaves this user out"};
constexpr Rule doesNotExist{"placement/absent", Verdict::Fail,
                            "{text}, which does not exist and which it may not create"};
constexpr Rule badName{"placement/bad-name", Verdict::Fail,
                       "{text}, which is not a valid name, so no other rule is tried"};
constexpr Rule parentIsLeaf{"placement/leaf-parent", Verdict::Fail, "{text} as a parent, but that is a leaf"};
constexpr Rule notLeaf{"placement/not-leaf", Verdict::Fail, "{text}, which is not a leaf"};
constexpr Rule denied{"placement/denied", Verdict::Fail, "{text}, where no ACL lets this user submit"};
constexpr Rule isDraining{"placement/draining", Verdict::Fail, "{text}, which is draining"};
constexpr Rule cannotCreate{"placement/cannot-create", Verdict::Fail,
                            "It cannot be made below {queue}, a leaf or draining"};
constexpr Rule matches{"placement/matches", Verdict::Pass, "{text}"};
constexpr Rule created{"placement/created", Verdict::Info, "{queue} is created for it"};
constexpr Rule crashes{"placement/crash", Verdict::Defect, "YuniKorn crashes here: {text}, which is not below root."};

struct Proposal {
  std::string path;
  const Rule* obstacle = nullptr;

  bool endsTheSearch() const { return obstacle == &badName || obstacle == &parentIsLeaf; }
};

const QueueState* queueAt(const Core& core, std::string_view path) {
  const QueueId id = indexOf(core.world.queues, lowerCase(path));
  return id != none && core.queue(id).exists ? &core.queue(id) : nullptr;
}

std::string withoutDots(std::string name) {
  for (auto dot = name.find('.'); dot != std::string::npos; dot = name.find('.', dot)) name.replace(dot, 1, "_dot_");
  return name;
}

// Without a core, every queue is taken to exist and every filter to pass.
Proposal propose(const PlacementRule& rule, const Request& request, const User& user, const Core* core) {
  const std::string kind = lowerCase(rule.name);
  const std::string value = lowerCase(rule.value);
  const std::string_view tag = value == "namespace" ? request.space : "";
  std::string path(kind == "provided" ? request.queue : kind == "user" ? user.name : kind == "tag" ? tag : value);
  if (path.empty()) return {.obstacle = &nothingToGoBy};
  if (core != nullptr && !allows(rule.filter, user)) return {.obstacle = &filteredOut};
  const bool qualified = kind != "user" && path.starts_with(kind == "fixed" ? "root" : "root.");
  if (!qualified && kind != "fixed") path = withoutDots(std::move(path));
  if (path.contains(' ') || !std::ranges::all_of(split(path, '.'), isQueueName))
    return {.path = path, .obstacle = &badName};
  if (!qualified) {
    Proposal parent = rule.parent ? propose(*rule.parent, request, user, core) : Proposal{.path = "root"};
    if (parent.obstacle != nullptr) return parent;
    if (rule.parent && !parent.path.starts_with("root.")) parent.path.insert(0, "root.");
    const QueueState* above = core != nullptr ? queueAt(*core, parent.path) : nullptr;
    if (above != nullptr && above->leaf) return {.path = parent.path, .obstacle = &parentIsLeaf};
    path.insert(0, parent.path + ".");
  }
  const bool absent = core != nullptr && !rule.create && queueAt(*core, path) == nullptr;
  return {.path = path, .obstacle = absent ? &doesNotExist : nullptr};
}

class Placement {
 public:
  Placement(Core& core, const User& user) : core_(core), user_(user) {}

  // Returns whether the search ends with this proposal.
  bool consider(std::string_view source, Proposal proposal) {
    const auto words = [&] {
      if (!core_.journal->detailed()) return std::string_view();
      return core_.journal->keep(proposal.path.empty() ? std::string(source)
                                                       : std::format("{} gives {}", source, proposal.path));
    };
    if (proposal.obstacle == nullptr && !lowerCase(proposal.path).starts_with("root.") && proposal.path != "root") {
      core_.journal->step(StepKind::Crash, crashes, {.text = words()});
      throw Crash{"a placement rule names a queue outside root"};
    }
    if (proposal.obstacle == nullptr) proposal.obstacle = objectionTo(proposal.path);
    core_.journal->because(proposal.obstacle != nullptr ? *proposal.obstacle : matches, {.text = words()});
    if (proposal.obstacle == nullptr) chosen = reach(indexOf(core_.world.queues, lowerCase(proposal.path)));
    return proposal.obstacle == nullptr || proposal.endsTheSearch();
  }

  // Makes the queue and its parents, where they are missing.
  QueueId reach(QueueId leaf) const {
    for (const QueueId id : core_.pathOf(leaf) | std::views::reverse) {
      if (core_.queue(id).exists) continue;
      const QueueId parent = core_.world.queueVersions[id].parent;
      if (core_.queue(parent).leaf || core_.queue(parent).draining) {
        core_.journal->because(cannotCreate, {.queue = parent});
        return none;
      }
      addDynamicQueue(core_, id, id == leaf);
      core_.journal->because(created, {.queue = id});
    }
    return leaf;
  }

  QueueId chosen = none;

 private:
  const Rule* objectionTo(std::string_view path) const {
    const QueueState* queue = queueAt(core_, path);
    if (queue != nullptr && !queue->leaf) return &notLeaf;
    if (queue != nullptr && queue->draining) return &isDraining;
    if (lowerCase(path) == recoveryQueue) return &denied;
    for (; queue == nullptr; queue = queueAt(core_, path)) path = path.substr(0, path.rfind('.'));
    for (;; queue = &core_.queue(queue->parent)) {
      const QueueSpec* spec = queue->spec;
      if (spec != nullptr && (grants(spec->submitAcl, user_) || grants(spec->adminAcl, user_))) return nullptr;
      if (queue->parent == none) return &denied;
    }
  }

  Core& core_;
  const User& user_;
};

}  // namespace

std::string pathProposed(const PlacementRule& rule, const Request& request) {
  Proposal proposal = propose(rule, request, request.user, nullptr);
  return proposal.obstacle == nullptr ? std::move(proposal.path) : "";
}

QueueId placeApplication(Core& core, const Request& request, const User& user, bool forced) {
  if (!core.state->setup->brokenRule.empty()) {
    core.journal->because(noRules);
    return none;
  }
  static const PlacementRule implicit{.name = "provided"};
  const auto& written = core.config().rules;
  Placement placement(core, user);
  int number = 0;
  for (const PlacementRule& rule : written.empty() ? std::span(&implicit, 1) : std::span(written)) {
    const std::string source = !core.journal->detailed() ? ""
                               : written.empty()         ? "The default rule (provided)"
                                                         : std::format("Rule {} ({})", ++number, rule.name);
    if (placement.consider(source, propose(rule, request, user, &core))) return placement.chosen;
  }
  if (forced) return placement.reach(indexOf(core.world.queues, recoveryQueue));
  if (queueAt(core, "root.default") != nullptr) placement.consider("The last resort", {.path = "root.default"});
  return placement.chosen;
}

}  // namespace fairground::yunikorn
