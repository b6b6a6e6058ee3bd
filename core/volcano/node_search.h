#pragma once

#include "core/volcano/arithmetic.h"
#include "core/volcano/node_set.h"
#include "core/volcano/plugin.h"

namespace fairground::volcano {

// Why a node does not suit a task: 0 if it does, then one for each short resource, then each list of objections met.
using Misfit = std::uint16_t;

// Why a task fitted no node.
struct FitError {
  std::map<Misfit, int> counts;      // only where the journal wants messages
  std::vector<NodeId> unresolvable;  // sorted
  bool roleFailedBefore = false;     // so no node was looked at
};

// Volcano does not look again at a node that refused another pod of the same job and role.
class RoleMemory {
 public:
  explicit RoleMemory(bool enabled) : enabled_(enabled) {}

  struct Refusals {
    NodeSet nodes;
    std::vector<std::pair<NodeId, Misfit>> misfits;  // a lack of room may be left out, unless messages are wanted
  };

  // Null where nothing is remembered for this task.
  Refusals* of(const Task& task, std::size_t nodeCount);

 private:
  bool enabled_;
  std::map<std::pair<JobId, Id>, Refusals> byRole_;
};

// Filters and scores nodes. What it finds for one pod serves all equal pods until that node changes.
class NodeSearch {
 public:
  // Whether a node must have room, and whether objections that eviction could lift count.
  struct Demands {
    bool room = true;
    bool everyObjection = true;
  };

  struct Found {
    std::vector<NodeId> nodes;
    // Above 100 nodes Volcano stops at enough. Where the chooser takes any option `nodes` has all, and this many of
    // them may go unseen.
    std::size_t mayMiss = 0;
    bool sampled = false;
  };

  explicit NodeSearch(Session& session);

  void open();
  void nodeChanged(NodeId node) { changed_.push_back(node); }

  // Volcano's prePredicate. It must precede the calls below, and returns a misfit that applies to every node.
  Misfit prepare(const Task& task);

  // `nodes` is in order of id.
  Found filter(const Task& task, std::span<const NodeId> nodes, Demands demands, RoleMemory& memory);

  // These explain, in the journal too, the last filter() that found nothing, or a failed prepare().
  FitError lastError(const Task& task, std::span<const NodeId> nodes) const;
  FitError errorEverywhere(Misfit misfit) const;
  void explainHopeless(const Task& task, std::span<const NodeId> nodes) const;

  // Of nodes that the last filter() found. Some scores are scaled across `rivals`, which holds `nodes` in their order.
  std::vector<double> scores(const Task& task, std::span<const NodeId> nodes, std::span<const NodeId> rivals);
  // Likewise: whether the task fits once pods that are leaving have gone.
  bool hasRoom(const Task& task, NodeId node) {
    if (shelf_->entries[node].shortage == unmeasured) measure(task, node);
    return shelf_->entries[node].shortage == 0;
  }

  bool surelyFitsNowhere(const Task& task) const { return !fitsIn(task.request(), mostFree_); }

  // By node, as of the last filter(). Scores read these, which lie closer together than the nodes' records.
  struct Fill {
    double size = 0;
    double used = 0;
  };
  const Fill* fills(ResourceId resource) const { return fills_.data() + resource * general_.size(); }

  // The top-scoring node, by preference one that has the room now. That needs a filter() that demanded room.
  NodeId best(const Task& task, const Found& found, bool preferIdle);

  // The plugins' objections as they stand, without prepare(). `found` only lends its memory.
  Objections objections(const Task& task, NodeId node, Objections found = {}) const;

  // As kubectl shows them.
  Names messages(Misfit misfit) const;

 private:
  static constexpr Misfit notAsked = 0xFFFF;
  static constexpr std::int8_t unmeasured = -1;  // as a Misfit, notAsked

  // Small, because a shelf of them is copied for each shape.
  struct alignas(4) Entry {
    Misfit objection = notAsked;
    std::int8_t shortage = unmeasured;
    bool fitsNow = false;
  };

  // Of 64 nodes in a row, those that are known to have room, to lack it, to raise no objection, and to have a score.
  struct Block {
    NodeSet::Word roomy = 0;
    NodeSet::Word cramped = 0;
    NodeSet::Word welcoming = 0;
    NodeSet::Word scored = 0;

    void forget(NodeId node) {
      for (NodeSet::Word* word : {&roomy, &cramped, &welcoming, &scored}) *word &= ~NodeSet::bitOf(node);
    }
  };

  // What is known for the pods of one shape and queue, by node.
  struct Shelf {
    Id shape = none;
    QueueId queue = none;
    bool objectionsLapse = false;  // they depend on other nodes, and so serve only one pod
    std::size_t changesSeen = 0;
    std::vector<Entry> entries;
    std::vector<Block> blocks;
    std::vector<Score> scores;

    void forgetObjections();
  };

  // One filter() at work.
  struct Scan {
    const Task& task;
    Demands demands;
    const NodeSet& members;
    RoleMemory::Refusals& refusals;
    std::size_t wanted;  // the last of these only ends the scan
  };

  void updateGeneralEntries();
  void stockShelf(const Task& task, QueueId queue);
  void forgetChangedNodes();
  void measure(const Task& task, NodeId node);
  Misfit check(const Task& task, NodeId node, Demands demands);
  std::size_t scanOver(std::span<const NodeId> nodes, Scan& scan);
  NodeSet::Word suitableAmong(std::size_t index, NodeSet::Word nodes, const Scan& scan);
  void scoreEachAlone(const Task& task, std::span<const NodeId> nodes);
  Misfit intern(const Objections& found);
  bool unresolvable(Misfit misfit) const;
  void explainScores(const Task& task, std::span<const NodeId> nodes, std::span<const double> scores,
                     NodeId winner) const;

  Session& session_;
  std::vector<NodeId> changed_;  // in this session, with repeats
  // What holds whatever the pod, which is where each shelf starts from. Its objections are for a pod that asks
  // nothing of a node.
  std::vector<Entry> general_;
  std::vector<Block> generalBlocks_;
  std::optional<std::size_t> changesInGeneral_;  // nothing until it is first needed
  std::vector<Fill> fills_;                      // by resource and node
  Amounts largestRequest_;
  Amounts mostFree_;  // no node has more
  std::array<Shelf, 16> shelves_;
  Shelf* shelf_ = nullptr;
  bool openHostsSuit_ = false;  // the task that was last prepared
  NodeSet present_;
  NodeSet found_;  // by the last filter()
  std::size_t foundCount_ = 0;
  std::vector<Misfit> lastMisfits_;  // by node, of the last filter() that found none
  std::vector<Objections> objectionLists_;
  // Kept only to spare allocations.
  Objections objections_;
  NodeSet some_;
  RoleMemory::Refusals forgotten_;
  std::vector<NodeId> listed_;
  std::vector<Score> sums_;
};

}  // namespace fairground::volcano
