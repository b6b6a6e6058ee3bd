// Volcano v1.15.1, plugins/capacity/capacity.go: limits and order.
#include "core/volcano/plugins/capacity.h"

namespace fairground::volcano {
namespace {

constexpr Rule brokenParent{"capacity/broken-tree", Verdict::Fail,
                            "capacity refuses everything, because the parents of {queue} do not lead to root"};
constexpr Rule jobInParent{"capacity/job-in-parent", Verdict::Fail,
                           "capacity refuses everything, because {job} is in {queue}, which has child queues"};
constexpr Rule deservesNothing{"capacity/no-deserved", Verdict::Info,
                               "{queue} goes before {text}, which deserves nothing"};
constexpr Rule poorerBranch{"capacity/branch-share", Verdict::Info,
                            "{queue} goes before {text}: their branches' shares are {ours:ratio} and {theirs:ratio}"};
constexpr Rule withinCeiling{
    "capacity/within", Verdict::Pass,
    "capacity: {queue} holds {holds:amount}, and {more:bare} more stays within what it can have ({ceiling:bare})"};
constexpr Rule beyondCeiling{
    "capacity/beyond", Verdict::Fail,
    "capacity: {queue} holds {holds:amount}, and {more:bare} more exceeds what it can have ({ceiling:bare})"};
constexpr Rule owed{
    "capacity/owed", Verdict::Pass,
    "capacity: {queue} holds {holds:amount}, and {more:bare} more stays within its deserved {deserved:bare}"};
constexpr Rule notOwed{
    "capacity/not-owed", Verdict::Fail,
    "capacity: {queue} holds {holds:amount}, and {more:bare} more exceeds its deserved {deserved:bare}"};
constexpr Rule mayNotBorrow{
    "variant/only-preemptable-borrow", Verdict::Fail,
    "Variant only-preemptable-borrow: {queue} holds {holds:amount}, and a pod that cannot be evicted may not "
    "take {more:bare} more, above its deserved {deserved:bare}"};

constexpr Rule deservedSet{"share/deserved", Verdict::Info, "Its deserved is set to {deserved:amount}"};
constexpr Rule deservedLowered{"share/deserved-lowered", Verdict::Fail, "Its ceiling lowers that to {deserved:amount}"};
constexpr Rule deservedRaised{"share/deserved-raised", Verdict::Info,
                              "What it is guaranteed, or what its children deserve, raises that to {deserved:amount}"};

constexpr double noLimit = std::numeric_limits<double>::max();

}  // namespace

Capacity::Capacity(Session& session, Hooks declared, const PluginOption& option)
    : QueuePlugin(session, declared, "capacity"),
      hierarchical_(session.config->plugin("capacity")->hierarchy),
      reclaimLevel_(static_cast<std::size_t>(
          std::clamp<std::int64_t>(integerOr(option.arguments()["ancestorReclaimLevel"], 0), 0, std::ssize(queues_)))) {
  hooks.set(Hook::VictimQueueOrder, hierarchical_);
  if (!hierarchical_) {
    countJobs();
    setFlatCeilings();
    for (const QueueId id : queues_) {
      const QueueVersion& queue = session.queue(id);
      ledgers_[id].deserved = raisedTo(cappedAt(queue.deserved, ledgers_[id].ceiling), queue.guarantee);
    }
  } else if (!buildTree()) {
    hooks.set(Hook::QueueOrder, false);
    hooks.set(Hook::VictimQueueOrder, false);
    return;
  }
  publish();
  if (!session.journal->detailed()) return;
  for (const QueueId id : queues_) {
    for (const ResourceId resource : session.total.positive()) {
      const double written = session.queue(id).deserved[resource];
      const double deserved = ledgers_[id].deserved[resource];
      session.journal->reckon(deservedSet, id, resource, written);
      if (deserved != written)
        session.journal->reckon(deserved < written ? deservedLowered : deservedRaised, id, resource, deserved);
    }
  }
}

bool Capacity::buildTree() {
  std::vector<std::vector<QueueId>> children(ledgers_.size());
  QueueId root = none;
  for (const QueueId queue : queues_) {
    auto ancestors = session_.ancestorsOf(queue);
    if (!ancestors) {
      treeFault_ = {.rule = &brokenParent, .about = {.queue = queue}};
      return false;
    }
    ledgers_[queue].ancestors = std::move(*ancestors);
    if (ledgers_[queue].ancestors.empty()) {
      root = queue;
    } else {
      children[ledgers_[queue].ancestors.back()].push_back(queue);
      // Branches that tie fall back on the leaves' ages, which need not agree with the order inside a branch.
      session_.queueOrderDrifts = session_.queueOrderDrifts || ledgers_[queue].ancestors.size() > 1;
    }
  }
  for (const JobId job : session_.jobList) {
    if (const QueueId queue = session_.jobs[job].queue; !children[queue].empty()) {
      treeFault_ = {.rule = &jobInParent, .about = {.queue = queue, .job = job}};
      return false;
    }
  }
  if (root == none) return true;  // there are no queues at all
  countJobs();
  Amounts capability = session_.queue(root).capability;
  if (isEmpty(capability)) {
    capability = {};
    for (const ResourceId resource : session_.total.named()) {
      capability.at(resource) =
          resource <= memory ? noLimit : static_cast<double>(std::numeric_limits<std::int64_t>::max());
    }
  }
  ledgers_[root].ceiling = capability;
  limitChildren(root, capability, children);
  for (const QueueId child : children[root]) ledgers_[root].deserved += ledgers_[child].deserved;
  return true;
}

void Capacity::limitChildren(QueueId parent, const Amounts& capability,
                             const std::vector<std::vector<QueueId>>& children) {
  Amounts guaranteed;
  for (const QueueId child : children[parent]) guaranteed += session_.queue(child).guarantee;
  const Amounts unpromised = surplus(ledgers_[parent].ceiling, guaranteed);
  for (const QueueId id : children[parent]) {
    const QueueVersion& child = session_.queue(id);
    Amounts own = child.capability;
    for (const ResourceId resource : capability.named()) {
      if (resource <= memory ? own[resource] <= 0 : !own.has(resource)) own.at(resource) = capability[resource];
    }
    ledgers_[id].deserved = raisedTo(child.deserved, child.guarantee);
    ledgers_[id].ceiling = cappedAt(unpromised + child.guarantee, own);
    reckonCeiling(id, ledgers_[parent].ceiling, unpromised);
    limitChildren(id, own, children);
  }
}

double Capacity::shareOf(const Ledger& ledger) const {
  return isEmpty(ledger.deserved) ? 1 : dominantShare(ledger.allocated, ledger.deserved);
}

std::size_t Capacity::sharedDepth(QueueId left, QueueId right) const {
  const auto& ancestors = ledgers_[left].ancestors;
  return static_cast<std::size_t>(std::ranges::mismatch(ancestors, ledgers_[right].ancestors).in1 - ancestors.begin());
}

Ranking Capacity::rankQueues(QueueId left, QueueId right) const {
  if (const Ranking byPriority = rankByPriority(left, right); byPriority.sign != 0) return byPriority;
  const std::size_t depth = sharedDepth(left, right);
  const auto branchOf = [&](QueueId queue) -> const Ledger& {
    const auto& ancestors = ledgers_[queue].ancestors;
    return ledgers_[depth < ancestors.size() ? ancestors[depth] : queue];
  };
  const Ledger& first = branchOf(left);
  const Ledger& second = branchOf(right);
  Ranking ranking = rankByShare(first, second);
  if (&first != &ledgers_[left] || &second != &ledgers_[right]) ranking.rule = &poorerBranch;
  if (ranking.sign != 0) return ranking;
  return lowerFirst(deservesNothing, isEmpty(first.deserved) ? 1 : 0, isEmpty(second.deserved) ? 1 : 0);
}

int Capacity::rankVictimQueues(QueueId left, QueueId right, QueueId claimant) const {
  return static_cast<int>(sharedDepth(right, claimant)) - static_cast<int>(sharedDepth(left, claimant));
}

bool Capacity::treeIsSound() const {
  if (treeFault_) session_.journal->because(*treeFault_->rule, treeFault_->about);
  return !treeFault_;
}

Vote Capacity::vote(Hook hook, const JobRecord& job) {
  return treeIsSound() ? QueuePlugin::vote(hook, job) : Vote::Reject;
}

std::vector<QueueId> Capacity::nearAncestors(QueueId queue) const {
  const auto& ancestors = ledgers_[queue].ancestors;
  const std::size_t count = ancestors.empty() ? 0 : std::min(reclaimLevel_, ancestors.size() - 1);
  return {ancestors.rbegin(), ancestors.rbegin() + static_cast<std::ptrdiff_t>(count)};
}

// On at least one of the resources asked for.
bool Capacity::owedSomething(QueueId queue, const Amounts& request) const {
  const Ledger& ledger = ledgers_[queue];
  const auto within = [&](ResourceId id) { return atMost(ledger.allocated[id] + request[id], ledger.deserved[id]); };
  bool any = false;
  for (const ResourceId resource : asked(request)) any = any || within(resource);
  for (const ResourceId resource : asked(request)) {
    if (within(resource) != any) continue;
    session_.journal->because(any ? owed : notOwed, {.queue = queue, .resource = resource}, ledger.allocated[resource],
                              request[resource], ledger.deserved[resource]);
  }
  return any;
}

bool Capacity::allows(Hook hook, QueueId queue, const Amounts& request) const {
  if (!isOpen(queue) || !treeIsSound()) return false;
  const Ledger& ledger = ledgers_[queue];
  if (hook == Hook::Borrow) {
    Amounts limited;
    for (const ResourceId resource : ledger.deserved.named()) {
      if (resource > memory || ledger.deserved[resource] > 0) limited.at(resource) = request[resource];
    }
    return staysWithin(queue, limited, ledger.deserved, &owed, mayNotBorrow);
  }
  if (hook == Hook::Preemptive) {
    const auto isOwed = [&](QueueId id) { return owedSomething(id, request); };
    return staysWithin(queue, request, ledger.ceiling, nullptr, beyondCeiling) &&
           (isOwed(queue) || std::ranges::any_of(nearAncestors(queue), isOwed));
  }
  return staysWithin(queue, request, ledger.ceiling, &withinCeiling, beyondCeiling) &&
         std::ranges::all_of(ledger.ancestors | std::views::reverse, [&](QueueId ancestor) {
           return staysWithin(ancestor, request, ledgers_[ancestor].ceiling, nullptr, beyondCeiling);
         });
}

const PluginType capacityPlugin{
    .choice = {"capacity", "A queue may borrow up to its capability, and reclaim up to what it deserves."},
    .hooks = {Hook::QueueOrder, Hook::VictimQueueOrder, Hook::Enqueue, Hook::Allocatable, Hook::Preemptive,
              Hook::Reclaimable, Hook::GangPreemptable, Hook::GangReclaimable, Hook::Borrow},
    .hasHierarchy = true,
    .open = openPlugin<Capacity>};

}  // namespace fairground::volcano
