// Volcano v1.15.1, plugins/capacity/capacity.go: whom reclaim may take.
#include "core/volcano/heap.h"
#include "core/volcano/plugins/capacity.h"

namespace fairground::volcano {
namespace {

constexpr Rule noSayWithinQueue{"capacity/no-say", Verdict::MayGo, "capacity: protects nobody within a queue"};
constexpr Rule freesNothingUseful{"capacity/other-resources", Verdict::Protected,
                                  "capacity: holds nothing that the pod asks for"};
constexpr Rule belowGuarantee{"capacity/guarantee", Verdict::Protected,
                              "capacity: {queue} would fall to {left:amount}, below its guarantee of {guarantee:bare}"};
constexpr Rule undeserved{"capacity/undeserved", Verdict::MayGo, "capacity: {queue} deserves none of what it holds"};
constexpr Rule siblingUndeserving{"capacity/neither-deserves", Verdict::Protected,
                                  "capacity: the reclaimer is a relative of {queue}, and deserves no more"};
constexpr Rule aboveDeserved{"capacity/above", Verdict::MayGo,
                             "capacity: {queue} holds {holds:amount}, above its deserved {deserved:bare}"};
constexpr Rule notAboveDeserved{"capacity/not-above", Verdict::Protected,
                                "capacity: {queue} holds no more than it deserves"};

bool deservesAnyOf(const Amounts& deserved, const Amounts& request) {
  return !(substantial(deserved) & substantial(request)).empty();
}

// A resource that the pod holds and its queue has too much of, or none.
ResourceId heldAboveDeserved(const Amounts& held, const Amounts& deserved, const Amounts& request) {
  for (const ResourceId resource : asked(request) & deserved.named()) {
    const bool stated = resource > memory || deserved[resource] >= tolerance;
    if (stated && held[resource] > deserved[resource]) return resource;
  }
  return none;
}

}  // namespace

void Capacity::approve(Ballot& ballot) const {
  if (ballot.hook == Hook::GangPreemptable) {
    for (const PodId pod : ballot.candidates) decide(session_, ballot, pod, noSayWithinQueue);
    return;
  }
  if (!treeIsSound()) return;
  std::vector<PodId> pods(ballot.candidates.begin(), ballot.candidates.end());
  if (ballot.hook == Hook::Reclaimable) {
    const QueueId claimant = session_.jobs[ballot.claimant->job].queue;
    const auto before = [&](PodId left, PodId right) { return session_.tiers.victimBefore(left, right, claimant); };
    pods = Heap(session_, {}, std::move(pods), before, false).drain();
    // The order can go round in a circle, and then the order of arrival shows.
    bool consistent = true;
    const bool mixedNames = std::ranges::any_of(pods, [&](PodId pod) { return !session_.tasks[pod].ordinal; });
    for (std::size_t i = 0; (mixedNames || session_.queueOrderDrifts) && i < pods.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) consistent = consistent && !before(pods[i], pods[j]);
    }
    if (!consistent) orderCounts(ballot, pods);
  }
  Holdings holdings;
  for (const PodId pod : pods) judge(ballot, pod, holdings);
}

void Capacity::judge(Ballot& ballot, PodId pod, Holdings& holdings) const {
  const bool forOnePod = ballot.hook == Hook::Reclaimable;
  const Amounts& request = session_.tasks[pod].request();
  const QueueId queue = session_.jobOf(pod).queue;
  const Amounts& deserved = ledgers_[queue].deserved;
  if (forOnePod && (asked(request) & asked(ballot.claimant->request())).empty()) {
    decide(session_, ballot, pod, freesNothingUseful);
    return;
  }
  Amounts& held = holdings.try_emplace(queue, ledgers_[queue].allocated).first->second;
  const Amounts left = held - request;
  const Amounts& guarantee = session_.queue(queue).guarantee;
  if (const ResourceId owedFirst = firstExcess(guarantee, left); owedFirst != none) {
    decide(session_, ballot, pod, belowGuarantee, {.queue = queue, .resource = owedFirst}, left[owedFirst],
           guarantee[owedFirst]);
    return;
  }
  const bool deservesNone = !deservesAnyOf(deserved, request);
  const ResourceId over = heldAboveDeserved(held, deserved, request);
  if (!deservesNone && over == none) {
    decide(session_, ballot, pod, notAboveDeserved, {.queue = queue});
    return;
  }
  if (forOnePod && reclaimLevel_ > 0) {
    const auto ancestors = ancestorsThatCanSpare(ballot, pod, holdings);
    if (!ancestors) return;
    for (const QueueId ancestor : *ancestors) holdings[ancestor] -= request;
  }
  if (deservesNone) {
    decide(session_, ballot, pod, undeserved, {.queue = queue});
  } else {
    decide(session_, ballot, pod, aboveDeserved, {.queue = queue, .resource = over}, held[over], deserved[over]);
  }
  held = left;
}

// With ancestorReclaimLevel, the victim's ancestors that the reclaimer does not share must be above deserved too.
std::optional<std::vector<QueueId>> Capacity::ancestorsThatCanSpare(Ballot& ballot, PodId pod,
                                                                    Holdings& holdings) const {
  const Amounts& request = session_.tasks[pod].request();
  const QueueId queue = session_.jobOf(pod).queue;
  const QueueId claimant = session_.jobs[ballot.claimant->job].queue;
  const std::vector<QueueId> theirs = nearAncestors(queue);
  const std::vector<QueueId> ours = nearAncestors(claimant);
  if (!deservesAnyOf(ledgers_[queue].deserved, request) && std::ranges::find_first_of(theirs, ours) != theirs.end() &&
      !deservesAnyOf(ledgers_[claimant].deserved, ballot.claimant->request())) {
    decide(session_, ballot, pod, siblingUndeserving, {.queue = queue});
    return std::nullopt;
  }
  std::vector<QueueId> unshared;
  for (std::size_t level = 0; level < theirs.size(); ++level) {
    if (level < ours.size() && ours[level] == theirs[level]) continue;
    const Ledger& ancestor = ledgers_[theirs[level]];
    const Amounts& held = holdings.try_emplace(theirs[level], ancestor.allocated).first->second;
    if (deservesAnyOf(ancestor.deserved, request) && heldAboveDeserved(held, ancestor.deserved, request) == none) {
      decide(session_, ballot, pod, notAboveDeserved, {.queue = theirs[level]});
      return std::nullopt;
    }
    unshared.push_back(theirs[level]);
  }
  return unshared;
}

}  // namespace fairground::volcano
