// Volcano v1.15.1, plugins/proportion/proportion.go.
#include "core/volcano/plugins/queue_plugin.h"

namespace fairground::volcano {
namespace {

constexpr Rule withinShare{
    "proportion/within", Verdict::Pass,
    "proportion: {queue} holds {holds:amount}, and {more:bare} more stays within its deserved {deserved:bare}"};
constexpr Rule beyondShare{
    "proportion/beyond", Verdict::Fail,
    "proportion: {queue} holds {holds:amount}, and {more:bare} more exceeds its deserved {deserved:bare}"};
constexpr Rule shareUsed{"proportion/overused", Verdict::Fail,
                         "proportion: it holds {holds:amount} and deserves {deserved:bare}"};
constexpr Rule aboveShare{"proportion/above", Verdict::MayGo,
                          "proportion: {queue} holds {holds:amount}, above its deserved {deserved:bare}"};
constexpr Rule notAboveShare{"proportion/not-above", Verdict::Protected,
                             "proportion: {queue} holds no more than it deserves"};
constexpr Rule roundOffers{"share/round", Verdict::Info,
                           "Round {round:number}: weight {weight:number} of {weights:number} offers it {offer:bare} of "
                           "the {left:amount} left"};
constexpr Rule roundCapped{"share/round-capped", Verdict::Fail, "Its ceiling stops it at {deserved:amount}"};
constexpr Rule roundSated{"share/round-sated", Verdict::Fail,
                          "Its jobs ask for only {deserved:amount}, so the rest goes back"};
constexpr Rule roundRaised{"share/round-raised", Verdict::Info, "Its guarantee raises it to {deserved:amount}"};
constexpr Rule roundsEnd{"share/rounds", Verdict::Info, "After {rounds:round}, it deserves {deserved:amount}"};
constexpr Rule noRounds{"share/no-jobs", Verdict::Info, "It has no jobs, so it takes no part in the division"};
constexpr Rule roundingDecides{
    "luck/rounding", Verdict::Luck,
    "The last digit of the deserved {resource} of {queue} decides, and it depends on map order"};

class Proportion final : public QueuePlugin {
 public:
  Proportion(Session& session, Hooks declared, const PluginOption& /*option*/)
      : QueuePlugin(session, declared, "proportion") {
    countJobs();
    setFlatCeilings();
    divideCluster();
    reckonResult();
    publish();
  }

  Ranking rankQueues(QueueId left, QueueId right) const override {
    const Ranking byPriority = rankByPriority(left, right);
    return byPriority.sign != 0 ? byPriority : rankByShare(ledgers_[left], ledgers_[right]);
  }

  bool overused(QueueId queue) const override {
    const Ledger& ledger = ledgers_[queue];
    if (!fitsIn(ledger.deserved, ledger.allocated)) return false;
    for (const ResourceId resource : asked(ledger.request)) {
      session_.journal->because(shareUsed, {.queue = queue, .resource = resource}, ledger.allocated[resource],
                                ledger.deserved[resource]);
    }
    return true;
  }

  bool allows(Hook /*allocatable or preemptive*/, QueueId queue, const Amounts& request) const override {
    if (!isOpen(queue)) return false;
    if (!roundedSums_.empty()) noteRounding(queue, request);
    return staysWithin(queue, request, ledgers_[queue].deserved, &withinShare, beyondShare);
  }

  void approve(Ballot& ballot) const override {
    for (const auto& pods : grouped(ballot.candidates, [&](PodId pod) { return session_.jobOf(pod).queue; })) {
      const QueueId queue = session_.jobOf(pods.front()).queue;
      const Ledger& ledger = ledgers_[queue];
      Amounts held = ledger.allocated;
      Amounts withoutAll = held;
      for (const PodId pod : pods) {
        withoutAll -= session_.tasks[pod].request();
        const ResourceId over = firstExcess(held, ledger.deserved);
        if (over == none) {
          decide(session_, ballot, pod, notAboveShare, {.queue = queue});
          continue;
        }
        decide(session_, ballot, pod, aboveShare, {.queue = queue, .resource = over}, held[over],
               ledger.deserved[over]);
        held -= session_.tasks[pod].request();
      }
      const auto sparedIfLast = [&](PodId pod) {
        return fitsIn(withoutAll + session_.tasks[pod].request(), ledger.deserved);
      };
      if (!fitsIn(ledger.allocated, ledger.deserved) && std::ranges::any_of(pods, sparedIfLast))
        orderCounts(ballot, pods);
    }
  }

 private:
  // A round whose sums ran over three or more queues, and so depend on their order.
  struct RoundedSum {
    Chooser::Ticket ticket;
    std::vector<QueueId> queues;
    ResourceSet resources;
  };

  double shareOf(const Ledger& ledger) const override { return dominantShare(ledger.allocated, ledger.deserved); }

  // Water-filling: what is left goes by weight to the queues that still want more, round after round.
  void divideCluster() {
    std::vector<QueueId> unsettled;
    std::ranges::copy_if(queues_, std::back_inserter(unsettled),
                         [&](QueueId queue) { return session_.hasJobs[queue] != 0; });
    for (Amounts remaining = session_.total;;) {
      double totalWeight = 0;
      for (const QueueId queue : unsettled) totalWeight += session_.queue(queue).spec->weight;
      if (totalWeight == 0) return;
      const Amounts before = std::exchange(remaining, shareOut(remaining, totalWeight, unsettled));
      if (isEmpty(remaining) || remaining == before) return;
    }
  }

  // One round. Returns what is left, and removes the queues that settle.
  Amounts shareOut(const Amounts& remaining, double totalWeight, std::vector<QueueId>& unsettled) {
    ++rounds_;
    RoundedSum sum{.queues = unsettled};
    std::vector<QueueId> order = std::exchange(unsettled, {});
    if (order.size() > 2) sum.ticket = session_.chooser->arrange({.topic = Question::Topic::Queues}, order);
    Amounts given;
    Amounts returned;
    for (const QueueId id : order) {
      const QueueVersion& queue = session_.queue(id);
      Ledger& ledger = ledgers_[id];
      Amounts deserved = cappedAt(ledger.deserved + remaining * (queue.spec->weight / totalWeight), ledger.ceiling);
      deserved = raisedTo(cappedAt(deserved, ledger.request, deserved.named()), queue.guarantee);
      if (session_.journal->detailed()) reckonRound(id, remaining, totalWeight, deserved);
      if (!fitsIn(ledger.request, deserved) && deserved != ledger.deserved) unsettled.push_back(id);
      const Amounts gain = surplus(deserved, ledger.deserved);
      for (const ResourceId resource : gain.named()) {
        if (gain[resource] * 1024 != std::floor(gain[resource] * 1024)) sum.resources.insert(resource);
      }
      given += gain;
      returned += surplus(ledger.deserved, deserved);
      ledger.deserved = std::move(deserved);
    }
    std::ranges::sort(unsettled);
    if (order.size() > 2 && !sum.resources.empty() && !unsettled.empty()) roundedSums_.push_back(std::move(sum));
    return surplus(remaining + returned, given);
  }

  // Late rounds move only crumbs.
  void reckonRound(QueueId queue, const Amounts& remaining, double totalWeight, const Amounts& deserved) const {
    constexpr int mostRoundsTold = 8;
    Journal& journal = *session_.journal;
    const Ledger& ledger = ledgers_[queue];
    const int weight = session_.queue(queue).spec->weight;
    for (const ResourceId resource : rounds_ <= mostRoundsTold ? remaining.positive() : ResourceSet()) {
      if (rounds_ > 1 && deserved[resource] == ledger.deserved[resource]) continue;
      const double offer = remaining[resource] * (weight / totalWeight);
      journal.reckon(roundOffers, queue, resource, rounds_, weight, totalWeight, offer, remaining[resource]);
      const double reached =
          std::min({ledger.deserved[resource] + offer, ledger.ceiling[resource], ledger.request[resource]});
      if (reached < ledger.deserved[resource] + offer)
        journal.reckon(reached < ledger.request[resource] ? roundCapped : roundSated, queue, resource, reached);
      if (deserved[resource] > reached) journal.reckon(roundRaised, queue, resource, deserved[resource]);
    }
  }

  void reckonResult() const {
    if (!session_.journal->detailed()) return;
    for (const QueueId queue : queues_) {
      for (const ResourceId resource : session_.total.positive())
        session_.journal->reckon(session_.hasJobs[queue] != 0 ? roundsEnd : noRounds, queue, resource, rounds_,
                                 ledgers_[queue].deserved[resource]);
    }
  }

  void noteRounding(QueueId queue, const Amounts& request) const {
    const Ledger& ledger = ledgers_[queue];
    for (const ResourceId resource : asked(request)) {
      const double deserved = ledger.deserved[resource];
      const bool capped = deserved == ledger.request[resource] || deserved == ledger.ceiling[resource];
      if (capped || std::abs(ledger.allocated[resource] + request[resource] - deserved) > deserved * 1e-12) continue;
      bool any = false;
      for (const RoundedSum& sum : roundedSums_) {
        if (sum.resources.has(resource)) session_.chooser->mattered(sum.ticket, sum.queues);
        any = any || sum.resources.has(resource);
      }
      if (!any) continue;
      session_.journal->because(roundingDecides, {.queue = queue, .resource = resource});
      session_.decisions.luckMayHelp = true;
    }
  }

  std::vector<RoundedSum> roundedSums_;
  int rounds_ = 0;
};

}  // namespace

const PluginType proportionPlugin{
    .choice = {"proportion", "Divides the cluster among queues by weight. A queue cannot go above its part."},
    .hooks = {Hook::QueueOrder, Hook::Enqueue, Hook::Overused, Hook::Allocatable, Hook::Preemptive, Hook::Reclaimable},
    .open = openPlugin<Proportion>};

}  // namespace fairground::volcano
