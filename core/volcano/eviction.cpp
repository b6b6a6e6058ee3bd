// Volcano v1.15.1: actions/preempt/preempt.go (normalPreempt) and actions/reclaim/reclaim.go (reclaimForTask).
#include "core/volcano/eviction.h"

#include <numeric>

#include "core/volcano/heap.h"
#include "core/volcano/node_ranking.h"

namespace fairground::volcano {
namespace {

constexpr Rule notPreemptable{"victims/not-preemptable", Verdict::Protected, "preemptable: false"};
constexpr Rule notReclaimable{"victims/queue-not-reclaimable", Verdict::Protected, "{queue} has reclaimable: false"};
constexpr Rule sameQueue{"victims/same-queue", Verdict::Protected, "same queue; reclaim takes only from others"};
constexpr Rule otherQueue{"victims/other-queue", Verdict::Protected, "in {queue}; preempt stays within a queue"};
constexpr Rule noQueue{"victims/no-queue", Verdict::Protected, "in no queue that Volcano knows"};
constexpr Rule notRunning{"victims/not-running", Verdict::Protected, "not running yet"};
constexpr Rule holdsResources{"victims/not-best-effort", Verdict::Protected,
                              "a best-effort pod evicts only other best-effort pods"};
constexpr Rule orderOfCandidates{"luck/candidate-order", Verdict::Luck,
                                 "Plugins meet {pods} in map order, which decides which of them may go"};
constexpr Rule otherNodeWouldDo{"luck/victim-node", Verdict::Luck,
                                "{nodes} would each do, and Volcano takes whichever it meets first"};
constexpr Rule onNode{"victims/on-node", Verdict::Info, "On {node}:"};
constexpr Rule stillShort{
    "victims/too-few", Verdict::Fail,
    "{node} would have {free:amount} free after evicting {victims:pod}; the pod needs {needs:bare}"};
constexpr Rule moreNodes{"victims/more-nodes", Verdict::Fail, "{nodes}: no better"};
constexpr Rule sampleMissed{"luck/sample-missed", Verdict::Luck,
                            "Volcano looks at only some of the {all:node}; which it sees is a race"};
constexpr Rule neverPreempts{"evict/policy-never", Verdict::Fail,
                             "{pods} may not evict others: preemptionPolicy is Never."};
constexpr Rule victimsFound{"evict/found", Verdict::Pass, "{pod} can get room on {node}: {victims:pod} there may go."};
constexpr Rule noVictims{"evict/none", Verdict::Fail, "No node has enough victims to make room for {pods}."};
constexpr Rule noOwnVictims{"evict/none-in-job", Verdict::Fail,
                            "Evicting pods of its own job makes no room for {pods}."};
constexpr Rule trialEviction{"evict/trial", Verdict::Info,
                             "{pod} is picked for eviction from {node}, to make room for {text}."};
constexpr Rule stillLacks{"evict/still-lacks", Verdict::Info, "The pod needs {needs:amount} and {free:bare} is free"};
constexpr Rule pipelined{"evict/pipelined", Verdict::Pass, "{pod} is promised the room on {node}, once it is free."};
constexpr Rule nodeUndone{"evict/node-undone", Verdict::Fail, "{pod} still cannot start, so the pods on {node} stay."};
constexpr Rule evictionsCommitted{"evict/committed", Verdict::Pass,
                                  "{job} has room for its pods, so Volcano evicts {victims:pod}."};
constexpr Rule nothingToEvict{"evict/committed-none", Verdict::Pass,
                              "{job} has room for its pods without evicting anybody."};
constexpr Rule gaveUp{
    "evict/gave-up", Verdict::Fail,
    "Volcano gives up on {job}: it found room for {found:pod} of the {needs:number} that it needs at once."};
constexpr Rule gaveUpOnRole{
    "evict/gave-up-on-role", Verdict::Fail,
    "Volcano gives up on {job}: it found room for {found:pod}, but not for enough of each role."};
constexpr Rule trialsUndone{"evict/undone", Verdict::Info, "Undone: {victims:trial eviction}. Nothing is evicted"};
constexpr Rule nominationStays{
    "evict/nomination-stays", Verdict::Defect,
    "Pods that found victims keep their nominated node, which bars them from preempting later"};

// One node's victims, as the plugins chose them.
struct Prospect {
  NodeId node = none;
  std::vector<PodId> candidates;
  std::vector<PodId> victims;
  bool enough = false;
  bool severalSplit = false;  // how far the plugins' choices overlap then depends on the order
};

class VictimSearch {
 public:
  VictimSearch(Session& session, Task& task, Reach reach)
      : session_(session), journal_(*session.journal), task_(task), job_(session.jobs[task.job]), reach_(reach) {}

  bool run(Statement& statement, const NodeSearch::Found& found) {
    NodeRanking ranked = rank(found);
    std::vector<Prospect> viable;
    while (!ranked.empty() || !viable.empty()) {
      // Any node of equal score could come first, and so could a worse one if those before it go unseen. A chooser that
      // takes the first needs only to know that there is a second.
      const auto rivals = [&] {
        if (ranked.empty() || (viable.size() > 1 && session_.chooser->takesFirst())) return false;
        return viable.size() <= found.mayMiss || ranked.nextTiesWithLast();
      };
      while (rivals()) {
        const NodeId node = ranked.take();
        const bool worthIt = worthSurveying(node);
        if (!worthIt && !journal_.detailed()) continue;
        Prospect prospect = worthIt ? survey(node) : Prospect{.node = node};
        (prospect.enough ? viable : hopeless_).push_back(std::move(prospect));
      }
      if (viable.empty()) break;
      std::vector<NodeId> options;
      for (const Prospect& prospect : viable) options.push_back(prospect.node);
      if (ranked.empty() && viable.size() <= found.mayMiss) options.push_back(none);
      const std::size_t choice = choose(options);
      if (choice == viable.size()) break;
      if (attempt(statement, viable[choice], std::span(options).first(viable.size()))) return true;
      viable.erase(viable.begin() + static_cast<std::ptrdiff_t>(choice));
    }
    session_.decisions.luckFailed = session_.decisions.luckFailed || unlucky_;
    explainFailure(found);
    return false;
  }

 private:
  Hook hook() const { return reach_ == Reach::OtherQueues ? Hook::Reclaimable : Hook::Preemptable; }

  bool hasCandidates(NodeId node) const { return (session_.queuesOn(node) & victimQueues_) != 0; }

  // False only where the node has no candidates, and would not do without victims.
  bool worthSurveying(NodeId node) const {
    return hasCandidates(node) || (reach_ != Reach::OtherQueues && session_.search.hasRoom(task_, node));
  }

  std::uint64_t queuesInReach() const {
    const std::uint64_t own = Session::queueBit(job_.queue);
    if (reach_ == Reach::OtherQueues) return ~(session_.world.queues.size() > Session::queueBits ? 0 : own);
    return reach_ == Reach::OwnJob && job_.tally.held() == 0 ? 0 : own;
  }

  // Preempt goes by descending score; reclaim does not score.
  NodeRanking rank(const NodeSearch::Found& found) const {
    if (reach_ == Reach::OtherQueues) return {found.nodes, {}};
    // Nodes that cannot help count only in explanations, and where some may go unseen.
    std::vector<NodeId> nodes;
    if (journal_.detailed() || found.mayMiss > 0) {
      nodes = found.nodes;
    } else if (!session_.search.surelyFitsNowhere(task_)) {
      std::ranges::copy_if(found.nodes, std::back_inserter(nodes), [&](NodeId node) { return worthSurveying(node); });
    } else if (victimQueues_ != 0) {
      std::ranges::copy_if(found.nodes, std::back_inserter(nodes), [&](NodeId node) { return hasCandidates(node); });
    }
    if (nodes.empty()) return {{}, {}};
    return {nodes, session_.search.scores(task_, nodes, found.nodes)};
  }

  std::size_t choose(std::span<const NodeId> options) const {
    if (options.size() == 1) return 0;
    session_.decisions.luckMayHelp = true;
    return session_.chooser->pick({.topic = Question::Topic::Node, .pod = task_.id}, options);
  }

  std::vector<PodId> candidatesOn(NodeId node) const {
    std::vector<PodId> candidates;
    candidates.reserve(session_.nodes[node].tasks.size());
    for (const PodId id : session_.nodes[node].tasks) {
      const Task& pod = session_.tasks[id];
      if (!isCandidate(session_, pod, job_, reach_)) continue;
      if (reach_ != Reach::OtherQueues && task_.traits->bestEffort && !pod.traits->bestEffort) {
        journal_.becauseOf(id, holdsResources, {.job = pod.job});
      } else {
        candidates.push_back(id);
      }
    }
    return candidates;
  }

  // Asks the plugins, and returns the candidates whose order counted.
  std::vector<PodId> judge(Prospect& prospect) const {
    Ballot ballot{.hook = hook(), .claimant = &task_, .candidates = prospect.candidates};
    if (!prospect.candidates.empty()) session_.tiers.chooseVictims(ballot);
    prospect.victims = std::move(ballot.approved);
    prospect.severalSplit = ballot.partialAnswers > 1;
    Amounts free = session_.nodes[prospect.node].futureIdle;
    for (const PodId victim : prospect.victims) free += session_.tasks[victim].request();
    const ResourceId lacking = firstExcess(task_.request(), free);
    // Reclaim passes over a node without candidates, even one with room.
    prospect.enough = lacking == none && (reach_ != Reach::OtherQueues || !prospect.candidates.empty());
    std::ranges::sort(ballot.orderCounts);
    ballot.orderCounts.erase(std::ranges::unique(ballot.orderCounts).begin(), ballot.orderCounts.end());
    if (!ballot.orderCounts.empty()) journal_.becauseOfAll(ballot.orderCounts, orderOfCandidates);
    if (lacking != none) {
      journal_.because(stillShort, {.node = prospect.node, .resource = lacking}, free[lacking], prospect.victims.size(),
                       task_.request()[lacking]);
    }
    return std::move(ballot.orderCounts);
  }

  bool allReplicas(std::span<const PodId> pods) const {
    const Task& first = session_.tasks[pods.front()];
    return std::ranges::all_of(pods, [&](PodId id) {
      const Task& pod = session_.tasks[id];
      return pod.job == first.job && pod.role == first.role && pod.kind->shape == first.kind->shape;
    });
  }

  Prospect survey(NodeId node) {
    const Journal::Quiet quiet(journal_);
    Prospect prospect{.node = node, .candidates = candidatesOn(node)};
    std::optional<Chooser::Ticket> ticket;
    if (prospect.candidates.size() > 1) {
      ticket = session_.chooser->arrange({.topic = Question::Topic::Victims, .pod = task_.id}, prospect.candidates);
    }
    const std::vector<PodId> orderCounts = judge(prospect);
    if (ticket && !orderCounts.empty()) {
      // Among replicas, luck changes only the numbers in the victims' names.
      const bool replicas = allReplicas(prospect.candidates) && !prospect.severalSplit;
      session_.chooser->mattered(*ticket, std::span(orderCounts).first(replicas ? 1 : orderCounts.size()));
      if (!replicas) session_.decisions.luckMayHelp = true;
      if (!replicas && !prospect.enough) unlucky_ = true;
    }
    return prospect;
  }

  // Judges again, aloud. Most nodes that are surveyed are never spoken of.
  void explain(Prospect prospect) const {
    if (!journal_.detailed()) return;
    candidatesOn(prospect.node);
    judge(prospect);
  }

  // Reclaim does not ask. Only a refusal is recorded.
  bool queueHasRoom() const {
    const auto allowed = [&] { return session_.tiers.allow(Hook::Allocatable, job_.queue, task_.request()); };
    if (const Journal::Quiet quiet(journal_); reach_ == Reach::OtherQueues || allowed()) return true;
    return journal_.detailed() && allowed();
  }

  bool fitsOn(NodeId node) const {
    if (!queueHasRoom()) return false;
    const Amounts& free = session_.nodes[node].futureIdle;
    const ResourceId lacking = firstExcess(task_.request(), free);
    if (lacking != none) journal_.because(stillLacks, {.resource = lacking}, task_.request()[lacking], free[lacking]);
    return lacking == none;
  }

  bool attempt(Statement& statement, const Prospect& prospect, std::span<const NodeId> rivals) {
    const NodeId node = prospect.node;
    const Subjects about{.job = job_.id, .pod = task_.id, .node = node};
    if (prospect.victims.empty() && !queueHasRoom()) return false;
    if (rivals.size() > 1) journal_.becauseOfAll(rivals, otherNodeWouldDo);
    if (!prospect.victims.empty()) {
      explain(prospect);
      journal_.step(StepKind::Search, victimsFound, about, prospect.victims.size());
    }

    // Shares and readiness change with each eviction, which can reorder victims of different jobs.
    const bool mayDrift = std::ranges::any_of(prospect.victims, [&](PodId pod) {
      return session_.jobOf(pod).mixedNames || session_.tasks[pod].job != session_.tasks[prospect.victims.front()].job;
    });
    Heap victims(
        session_, {.topic = Question::Topic::Victims, .pod = task_.id}, prospect.victims,
        [this](PodId left, PodId right) { return session_.tiers.victimBefore(left, right, job_.queue); }, mayDrift);
    Statement onThisNode(session_);
    bool freedSomething = false;
    bool fits = fitsOn(node);
    for (; !fits && !victims.empty(); fits = fitsOn(node)) {
      Task& victim = session_.tasks[victims.pop()];
      if (!victims.empty() && session_.tiers.victimsTieOnUid(victim.id, victims.top())) {
        noteUidTie(session_, victim.id, victims.top());
      }
      onThisNode.evict(victim);
      freedSomething = freedSomething || reach_ == Reach::OtherQueues || !victim.traits->bestEffort;
      journal_.step(StepKind::Evict, trialEviction,
                    {.job = job_.id, .pod = victim.id, .node = node, .text = session_.world.pods[task_.id].name});
    }
    if (!fits || !onThisNode.canPlace()) {
      onThisNode.discard();
      journal_.step(StepKind::Discard, nodeUndone, about);
      return false;
    }
    onThisNode.pipeline(task_, node, freedSomething);
    journal_.step(StepKind::Pipeline, pipelined, about);
    statement.absorb(onThisNode);
    return true;
  }

  void explainFailure(const NodeSearch::Found& found) {
    if (found.sampled) {
      session_.decisions.luckMayHelp = true;
      journal_.because(sampleMissed, {}, session_.nodeList.size());
    }
    if (!journal_.detailed()) return;
    constexpr std::size_t mostExplained = 4;
    const auto victimsOn = [](const Prospect& node) { return node.victims.size(); };
    if (!std::ranges::is_sorted(hopeless_, std::greater{}, victimsOn))
      std::ranges::stable_sort(hopeless_, std::greater{}, victimsOn);
    for (std::size_t i = 0; i < hopeless_.size(); ++i) {
      if (i >= mostExplained) {
        journal_.becauseOf(hopeless_[i].node, moreNodes);
        continue;
      }
      journal_.because(onNode, {.node = hopeless_[i].node});
      explain(hopeless_[i]);
    }
  }

  Session& session_;
  Journal& journal_;
  Task& task_;
  const JobRecord& job_;
  Reach reach_;
  std::uint64_t victimQueues_ = queuesInReach();
  std::vector<Prospect> hopeless_;
  bool unlucky_ = false;
};

}  // namespace

bool isCandidate(const Session& session, const Task& pod, const JobRecord& claimant, Reach reach) {
  const auto spare = [&](const Rule& rule, QueueId queue = none) {
    session.journal->becauseOf(pod.id, rule, {.queue = queue, .job = pod.job});
    return false;
  };
  if (pod.now.status == Status::Releasing || (pod.job == claimant.id) != (reach == Reach::OwnJob)) return false;
  if (pod.job == none) return spare(noQueue);
  const QueueId queue = session.jobs[pod.job].queue;
  if (reach == Reach::OtherQueues) {
    if (queue == claimant.queue) return spare(sameQueue);
    if (!session.queue(queue).spec->reclaimable) return spare(notReclaimable, queue);
  } else if (queue != claimant.queue) {
    return spare(otherQueue, queue);
  }
  if (!pod.kind->preemptable) return spare(notPreemptable);
  const bool running =
      pod.now.status == Status::Running || (pod.now.status == Status::Bound && reach != Reach::OtherQueues);
  return running || spare(notRunning);
}

bool mayEvict(const Session& session, const Task& task) {
  if (!task.traits->neverPreempts || session.variants.ignorePreemptionPolicy) return true;
  session.journal->stepFor(task.id, StepKind::Refuse, neverPreempts, {.job = task.job});
  return false;
}

std::span<const NodeId> hopefulNodes(const Session& session, const Task& task, std::vector<NodeId>& storage) {
  if (task.fitError == none || session.fitErrors[task.fitError].unresolvable.empty()) return session.nodeList;
  std::ranges::set_difference(session.nodeList, session.fitErrors[task.fitError].unresolvable,
                              std::back_inserter(storage));
  return storage;
}

bool evictFor(Session& session, Statement& statement, Task& task, Reach reach, RoleMemory& memory) {
  if (const Misfit misfit = session.search.prepare(task); misfit != 0) {
    session.search.errorEverywhere(misfit);
  } else {
    std::vector<NodeId> storage;
    const std::span<const NodeId> nodes = hopefulNodes(session, task, storage);
    const auto found = session.search.filter(task, nodes, {.room = false, .everyObjection = false}, memory);
    if (VictimSearch(session, task, reach).run(statement, found)) return true;
    if (found.nodes.empty()) session.search.explainHopeless(task, nodes);
  }
  session.journal->stepFor(task.id, StepKind::Refuse, reach == Reach::OwnJob ? noOwnVictims : noVictims,
                           {.job = task.job, .text = task.kind->role});
  return false;
}

bool settleEvictions(Session& session, Statement& statement, const JobRecord& job) {
  Journal& journal = *session.journal;
  const int victims = statement.count(Status::Releasing);
  const bool tried = !statement.empty();
  const bool enough = session.tiers.passesVote(Hook::JobPipelined, job);
  if (enough) {
    statement.commit();
    if (tried)
      journal.step(StepKind::Commit, victims > 0 ? evictionsCommitted : nothingToEvict, {.job = job.id}, victims);
  } else {
    const int found = job.tally.promisedOrBestEffort();
    statement.discard();
    if (victims > 0) journal.because(trialsUndone, {}, victims);
    if (victims > 0 && session.config->runs("preempt")) journal.because(nominationStays);
    if (tried)
      journal.step(StepKind::Discard, found < job.minMember ? gaveUp : gaveUpOnRole, {.job = job.id}, found,
                   job.minMember);
  }
  journal.forget();
  return enough;
}

}  // namespace fairground::volcano
