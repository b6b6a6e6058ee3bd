// YuniKorn meets every waiting ask again in each of its cycles. The journal has them once, after the last.
#include "core/yunikorn/accounts.h"
#include "core/yunikorn/applications.h"
#include "core/yunikorn/cycle/passes.h"
#include "core/yunikorn/nodes.h"
#include "core/yunikorn/preemption/between_queues.h"
#include "core/yunikorn/preemption/required_node.h"
#include "core/yunikorn/queues.h"

namespace fairground::yunikorn {
namespace {

constexpr Rule tooManyApplications{"allocate/applications", Verdict::Fail,
                                   "{job} may not start until another application ends."};
constexpr Rule backsOff{"allocate/backs-off", Verdict::Fail,
                        "{job} has too many pods that fit nowhere, and is left out until {until:clock}."};
constexpr Rule gathering{"gang/gathering", Verdict::Fail,
                         "The pods of {job} wait for its placeholders: {placed:number} of {needs:number} have room."};
constexpr Rule stranded{
    "gang/stranded", Verdict::Fail,
    "The pods of {job} are held back for its gang, but its placeholders were evicted and are not made again."};
constexpr Rule timesOut{"gang/times-out", Verdict::Info, "The gang times out at {at:clock}"};
constexpr Rule noTimer{"gang/no-timer", Verdict::Info, "Its time-out starts only when a placeholder has room"};
constexpr Rule awaitsPlaceholder{"gang/awaits-placeholder", Verdict::Fail,
                                 "{pods} must replace a placeholder, and none is on a node that suits it."};
constexpr Rule userQuota{"allocate/user-quota", Verdict::Fail, "Not enough user quota for {pods}."};
constexpr Rule queueQuota{"allocate/queue-quota", Verdict::Fail, "Not enough queue quota for {pods}."};
constexpr Rule aboveMax{"queue/max", Verdict::Fail,
                        "{queue} holds {holds:amount}, and {asks:bare} more exceeds its max of {max:bare}"};
constexpr Rule clusterFull{
    "queue/cluster-full", Verdict::Fail,
    "The cluster is full: root holds {holds:amount} of {max:bare}, and the pod needs {asks:bare}"};
constexpr Rule noNode{"allocate/no-node", Verdict::Fail, "No node has room for {pods}."};
constexpr Rule keptFree{"reserve/kept", Verdict::Info, "{node} is kept free for it"};
constexpr Rule tooYoungToReserve{"reserve/too-young", Verdict::Info, "It may reserve a node once it is 2s old"};
constexpr Rule nodeMissing{"allocate/required-node-missing", Verdict::Fail,
                           "{pods} cannot start: the required node is not in the cluster."};
constexpr Rule notReached{"allocate/not-reached", Verdict::Fail,
                          "{pods} would fit, but YuniKorn does not get that far."};

class Explainer {
 public:
  explicit Explainer(Core& core) : core_(core), journal_(*core.journal) {}

  void explainAll() {
    const auto any = [](Id) { return true; };
    descend(core_, core_.root, chooser_, any, [&](QueueId leaf) {
      headroom_ = headroomOf(core_, leaf);
      return amongApplications(core_, leaf, chooser_, any, [&](JobId job) {
        // Looking at an application settles its group, which is for the scheduler's own walk to do.
        const auto chargedTo = core_.app(job).chargedTo;
        explain(job);
        core_.app(job).chargedTo = chargedTo;
        return Result::Nothing;
      });
    });
    const auto withheld = [&](PodId pod) { return core_.ask(pod).stage == Ask::Stage::Withheld; };
    for (const JobId job : core_.cluster->liveJobs) {
      const AppState state = core_.app(job).state;
      if ((state == AppState::Unregistered || state == AppState::Completing) &&
          std::ranges::any_of(core_.world.jobs[job].pods(), withheld))
        journal_.step(StepKind::Refuse, stranded, {.queue = core_.cluster->jobs[job].queue, .job = job});
    }
  }

 private:
  void explain(JobId job) {
    const Application& app = core_.app(job);
    const Subjects about{.queue = app.queue, .job = job};
    core_.enter(Action::Allocate);
    if (heldBack(core_, job)) return journal_.step(StepKind::Refuse, tooManyApplications, about);
    journal_.forget();
    if (app.withholding) {
      journal_.because(app.timesOutAt != never ? timesOut : noTimer, {},
                       app.timesOutAt != never ? app.timesOutAt.count() : 0);
      journal_.step(StepKind::Refuse, gathering, about, app.placeholdersBound, app.request->gang->pods().size());
    }
    if (core_.now() < app.pausedUntil) journal_.step(StepKind::Refuse, backsOff, about, app.pausedUntil.count());

    const auto standing = [&](PodId pod) {
      const Ask& ask = core_.ask(pod);
      return std::tuple(core_.shapeOf(pod), core_.traits(pod).taskGroup, ask.reservedNode, ask.hasPreempted,
                        core_.now() - ask.created > reservationDelay, mayPreemptFrom(core_, pod) > core_.now());
    };
    std::vector<PodId> alike;
    for (const PodId pod : asksOf(core_, job)) {
      if (core_.ask(pod).stage != Ask::Stage::Pending) continue;
      if (!alike.empty() && standing(alike.front()) != standing(pod)) explain(std::exchange(alike, {}));
      alike.push_back(pod);
    }
    explain(alike);
  }

  void explain(std::span<const PodId> pods) {
    const PodId pod = pods.front();
    const JobId job = core_.jobOf(pod);
    const auto say = [&](const Rule& rule) {
      journal_.stepOfAll(pods, StepKind::Refuse, rule, {.queue = core_.queueOf(pod), .job = job});
    };
    core_.enter(Action::Allocate);
    const Barrier barrier = barrierFor(core_, pod, accountHeadroomOf(core_, job), headroom_);
    if (barrier == Barrier::AwaitsPlaceholder) return say(awaitsPlaceholder);
    if (barrier == Barrier::UserQuota) {
      explainAccountHeadroom(core_, pod);
      return say(userQuota);
    }
    const Traits& traits = core_.traits(pod);
    if (barrier == Barrier::QueueQuota) {
      explainHeadroom(pod);
    } else if (traits.pinned) {
      if (traits.pin == none || core_.node(traits.pin).version == nullptr) return say(nodeMissing);
      return explainRequiredNode(core_, pod);
    } else if (firstNodeFor(core_, pod) != none) {
      return say(notReached);
    } else if (affordable()) {
      explainNodes(pod);
    }
    if (const NodeId node = core_.ask(pod).reservedNode; node != none) journal_.because(keptFree, {.node = node});
    say(barrier == Barrier::QueueQuota ? queueQuota : noNode);
    if (affordable()) explainPreemption(core_, pods, barrier != Barrier::QueueQuota);
  }

  void explainHeadroom(PodId pod) const {
    const Units& size = core_.size(pod);
    for (const QueueId id : core_.pathOf(core_.queueOf(pod))) {
      const QueueState& queue = core_.queue(id);
      const ResourceId over = overLimit(size, minus(queue.max, queue.allocated));
      if (over == none) continue;
      if (id == core_.root) {
        core_.weigh(clusterFull, {.resource = over}, queue.allocated[over], queue.max[over], size[over]);
      } else {
        core_.weigh(aboveMax, {.queue = id, .resource = over}, queue.allocated[over], size[over], queue.max[over]);
      }
    }
  }

  void explainNodes(PodId pod) {
    explainNoNode(core_, pod);
    if (core_.ask(pod).reservedNode != none) return;
    if (core_.now() - core_.ask(pod).created <= reservationDelay) return journal_.because(tooYoungToReserve);
    nodeToReserve(core_, pod, chooser_);
  }

  // Each of these looks at the whole cluster, so a very long queue has details only near its head.
  bool affordable() {
    constexpr std::size_t budget = 5'000'000;
    spent_ += core_.world.pods.size() + core_.world.nodes.size();
    return spent_ <= budget || ++beyondBudget_ <= 20;
  }

  Core& core_;
  Journal& journal_;
  Chooser chooser_;  // explaining must not use up the run's draws
  Units headroom_;
  std::size_t spent_ = 0;
  int beyondBudget_ = 0;
};

}  // namespace

void explainWaiting(Core& core) {
  if (core.journal->detailed()) Explainer(core).explainAll();
}

}  // namespace fairground::yunikorn
