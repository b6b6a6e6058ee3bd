// YuniKorn v1.9.0, pkg/scheduler/objects: node.go, node_collection.go, nodesorting.go, and tryNodes in application.go.
#include "core/yunikorn/nodes.h"

#include <cmath>
#include <numeric>

#include "core/model/text.h"
#include "core/yunikorn/applications.h"
#include "core/yunikorn/config/quantities.h"
#include "core/yunikorn/queues.h"

namespace fairground::yunikorn {
namespace {

constexpr Rule emptiestNode{"node/fair", Verdict::Pass,
                            "fair: {node}, {used:ratio} full, is the emptiest node that suits it"};
constexpr Rule fullestNode{"node/binpacking", Verdict::Pass,
                           "binpacking: {node}, {used:ratio} full, is the fullest node that suits it"};
constexpr Rule staleScore{
    "node/stale-score", Verdict::Defect,
    "Another scheduler's pods have since made it {used:ratio} full, which YuniKorn has not noticed"};
constexpr Rule noNodes{"node/none", Verdict::Fail, "The cluster has no nodes"};
constexpr Rule cordoned{"node/cordoned", Verdict::Fail, "{nodes}: cordoned"};
constexpr Rule reservedForOthers{"node/reserved", Verdict::Fail, "{nodes}: reserved for another pod"};
constexpr Rule tooLittleFree{"node/too-little-free", Verdict::Fail,
                             "{nodes}: the pod needs {needs:amount}, and the most that is free is {free:bare}"};
constexpr Rule filtered{"node/predicate", Verdict::Fail, "{nodes}: {text}"};
constexpr Rule zeroBarred{"node/above-max", Verdict::Defect,
                          "{queue} is above its max of {resource}, which bars even a pod that requests 0 of it"};
constexpr Rule closestFit{"reserve/closest", Verdict::Info,
                          "Of the nodes that are large enough, {node} would have the least left over"};
constexpr Rule noneToReserve{"reserve/none", Verdict::Fail, "No open, unreserved node is large enough to reserve"};
constexpr Rule winnerFiltered{"reserve/filtered", Verdict::Defect,
                              "It cannot reserve {node} ({text}), and YuniKorn tries no other"};
constexpr Rule roundingDecides{"luck/reservation-score", Verdict::Luck,
                               "{nodes} tie but for rounding, which map order decides"};

double usageOf(const Core& core, const NodeState& node) {
  const Units& weights = core.state->nodeWeights;
  double usage = 0;
  double weight = 0;
  for (const ResourceId id : shared(node.capacity, weights)) {
    usage += (1 - node.available[id] / node.capacity[id]) * weights[id];
    weight += weights[id];
  }
  return weight == 0 ? 0 : usage / weight;
}

bool packs(const Core& core) { return core.config().nodeSorting.type == "binpacking"; }

double scoreOf(const Core& core, const NodeState& node) {
  return packs(core) ? 1 - usageOf(core, node) : usageOf(core, node);
}

void rescore(Core& core, NodeId id) {
  NodeState& node = core.node(id);
  auto entry = core.state->nodeOrder.extract({node.score, core.placeOfName(id)});
  entry.value().first = node.score = scoreOf(core, node);
  core.state->nodeOrder.insert(std::move(entry));
}

// Returns whether it is another size.
bool resize(Core& core, NodeId id, const NodeVersion* version) {
  NodeState& node = core.node(id);
  Units capacity;
  for (const ResourceId resource : version != nullptr ? version->size.positive() : ResourceSet{}) {
    capacity.at(resource) =
        std::ceil(version->size[resource] / static_cast<double>(scaleOf(core.world.resources[resource])));
  }
  if (capacity == node.capacity) return false;
  Units& total = core.queue(core.root).max;
  for (Units* sum : {&node.available, &total}) (*sum += capacity) -= node.capacity;
  total.prune();
  node.capacity = capacity;
  return true;
}

// The headroom check lets a request of 0 through, and the queue then refuses to count it.
std::pair<QueueId, ResourceId> barredByZero(const Core& core, PodId pod) {
  const Units& size = core.size(pod);
  if (size.positive() == size.named()) return {none, none};
  for (const QueueId id : core.pathOf(core.queueOf(pod))) {
    const QueueState& queue = core.queue(id);
    const auto over = [&](ResourceId resource) {
      return queue.allocated[resource] + size[resource] > queue.max[resource];
    };
    if (const ResourceId resource = firstWhere(shared(size, queue.max), over); resource != none) return {id, resource};
  }
  return {none, none};
}

// FitInScore, term by term.
void leftOver(const Units& size, const Units& available, std::vector<double>& terms) {
  terms.clear();
  for (const ResourceId id : available.positive()) {
    if (size[id] < available[id]) terms.push_back((available[id] - size[id]) / available[id]);
  }
}

// The least and the most that the terms add up to, in any order.
std::pair<double, double> sumsOf(std::vector<double> terms) {
  constexpr std::size_t mostPermuted = 5;
  std::ranges::sort(terms);
  std::pair<double, double> range{std::numeric_limits<double>::max(), 0};
  do {
    const double sum = std::accumulate(terms.begin(), terms.end(), 0.0);
    range = {std::min(range.first, sum), std::max(range.second, sum)};
  } while (terms.size() <= mostPermuted && std::ranges::next_permutation(terms).found);
  return range;
}

// The lowest score wins, and the first of equals. Go adds the terms in map order, which shows in the last bit.
std::vector<NodeId> closestNodes(const Core& core, const Units& size) {
  constexpr double rounding = 1e-9;
  std::vector<NodeId> near;
  std::vector<double> terms;
  double best = std::numeric_limits<double>::max();
  for (const Id place : core.state->nodeOrder | std::views::values) {
    const NodeState& node = core.node(core.nodeInPlace(place));
    if (!node.schedulable || !node.reservations.empty() || lacking(size, node.capacity) != none) continue;
    leftOver(size, node.available, terms);
    const double score = std::accumulate(terms.begin(), terms.end(), 0.0);
    if (score < best - rounding) near.clear();
    if (score < best + rounding) near.push_back(core.nodeInPlace(place));
    best = std::min(best, score);
  }
  std::vector<std::pair<double, double>> ranges;
  const Units* previous = nullptr;
  double surelyBeaten = std::numeric_limits<double>::max();
  for (const NodeId id : near) {
    leftOver(size, core.node(id).available, terms);
    ranges.push_back(previous != nullptr && *previous == core.node(id).available ? ranges.back() : sumsOf(terms));
    previous = &core.node(id).available;
    surelyBeaten = std::min(surelyBeaten, ranges.back().second);
  }
  std::vector<NodeId> winners;
  double earlier = std::numeric_limits<double>::max();
  for (std::size_t i = 0; i < near.size(); ++i) {
    if (ranges[i].first <= surelyBeaten && ranges[i].first < earlier) winners.push_back(near[i]);
    earlier = std::min(earlier, ranges[i].second);
  }
  return winners;
}

}  // namespace

void loadNodeSorting(Core& core) {
  static const Labels defaults{{"vcore", "1"}, {"memory", "1"}};
  const Labels& written = core.config().nodeSorting.weights;
  Units& weights = core.state->nodeWeights = {};
  for (const auto& [key, weight] : written.empty() ? defaults : written) {
    if (const ResourceId id = core.world.resourceId(resourceNamed(key)); id != none)
      weights.at(id) = parseNumber(weight).value_or(0);
  }
  for (NodeId id = 0; id < core.state->nodes.size(); ++id) {
    if (core.node(id).version != nullptr) rescore(core, id);
  }
}

std::vector<NodeId> updateNodes(Core& core) {
  std::vector<NodeId> added;
  const Version before = core.state->version;
  for (NodeId id = 0; id < core.state->nodes.size(); ++id) {
    NodeState& node = core.node(id);
    const NodeVersion* version = core.cluster->nodes[id];
    const NodeVersion* earlier = std::exchange(node.version, version);
    if (earlier == version) continue;
    core.loosened();
    const bool resized = resize(core, id, version);
    if (version == nullptr) {
      while (!node.reservations.empty()) unreserve(core, node.reservations.back());
      core.state->nodeOrder.erase({node.score, core.placeOfName(id)});
      node = {};
    } else if (earlier == nullptr) {
      core.state->nodeOrder.emplace(node.score = scoreOf(core, node), core.placeOfName(id));
      added.push_back(id);
    } else {
      if (resized) rescore(core, id);
      openNode(core, id);
    }
  }
  if (core.state->version != before) refreshShares(core, core.root);
  return added;
}

void openNode(Core& core, NodeId id) {
  NodeState& node = core.node(id);
  if (std::exchange(node.schedulable, !node.version->spec->cordoned) == node.version->spec->cordoned) rescore(core, id);
}

void occupy(Core& core, PodId pod, NodeId id) {
  core.ask(pod).node = id;
  core.node(id).pods.push_back(pod);
  core.node(id).available -= core.size(pod);
  if (core.ask(pod).stage != Ask::Stage::Foreign) rescore(core, id);
  core.changed();
  if (!core.podView) return;
  core.podView->add(pod, id);
  core.loosened();  // another pod may have been waiting for this one
}

void vacate(Core& core, PodId pod) {
  const NodeId id = core.ask(pod).node;
  std::erase(core.node(id).pods, pod);
  core.node(id).available += core.size(pod);
  if (core.ask(pod).stage != Ask::Stage::Foreign) rescore(core, id);
  if (core.podView) core.podView->remove(pod, id);
  core.loosened();
}

NodeFilter::NodeFilter(Core& core, PodId pod) : core_(core), kind_(*core.world.pods[pod].kind) {
  if (!core.podView) return;
  core.podView->listAffinityHosts();
  affinity_.emplace(*core.podView, kind_);
  spread_.emplace(*core.podView, kind_);
}

const kube::Objection* NodeFilter::objectionTo(NodeId id) const {
  const NodeVersion& node = *core_.node(id).version;
  const kube::Objection* found = kube::checkTaints(kind_.form->spec, node);
  if (found == nullptr) found = kube::checkNodeAffinity(kind_.form->spec, node);
  if (!core_.podView || !affinity_ || !spread_) return found;
  if (found == nullptr) found = kube::checkHostPorts(core_.podView->footprint(kind_), core_.podView->host(id));
  if (found == nullptr) found = spread_->check(id);
  return found == nullptr && affinity_->applies() ? affinity_->check(id) : found;
}

bool takes(Core& core, NodeId id, PodId pod) {
  const NodeState& node = core.node(id);
  return (node.reservations.empty() || core.ask(pod).reservedNode == id) &&
         lacking(core.size(pod), node.available) == none && barredByZero(core, pod).first == none &&
         NodeFilter(core, pod).objectionTo(id) == nullptr;
}

NodeId firstNodeFor(Core& core, PodId pod) {
  std::uint64_t& stuckIn = core.stuckShapes[core.shapeOf(pod)];
  if (stuckIn == core.epoch || barredByZero(core, pod).first != none) return none;
  const Units& size = core.size(pod);
  const NodeFilter filter(core, pod);
  for (const Id place : core.state->nodeOrder | std::views::values) {
    const NodeId id = core.nodeInPlace(place);
    const NodeState& node = core.node(id);
    if (!node.schedulable || !node.reservations.empty() || lacking(size, node.available) != none) continue;
    if (filter.objectionTo(id) == nullptr) return id;
  }
  if (!core.podView) stuckIn = core.epoch;  // labels count too, and they are no part of a shape
  return none;
}

void explainFirstNode(const Core& core, NodeId id) {
  if (!core.journal->detailed()) return;
  const NodeState& node = core.node(id);
  core.journal->because(packs(core) ? fullestNode : emptiestNode, {.node = id},
                        packs(core) ? 1 - node.score : node.score);
  if (node.score != scoreOf(core, node)) core.journal->because(staleScore, {}, usageOf(core, node));
}

void explainNoNode(Core& core, PodId pod) {
  Journal& journal = *core.journal;
  if (const auto [queue, resource] = barredByZero(core, pod); queue != none)
    return journal.because(zeroBarred, {.queue = queue, .resource = resource});
  if (core.state->nodeOrder.empty()) return journal.because(noNodes);
  const NodeFilter filter(core, pod);
  std::map<ResourceId, std::vector<NodeId>> shortOf;
  for (NodeId id = 0; id < core.state->nodes.size(); ++id) {
    const NodeState& node = core.node(id);
    if (node.version == nullptr) continue;
    if (!node.schedulable) {
      journal.becauseOf(id, cordoned);
    } else if (const kube::Objection* objection = filter.objectionTo(id)) {
      journal.becauseOf(id, filtered, {.text = objection->message});
    } else if (const ResourceId resource = lacking(core.size(pod), node.available); resource != none) {
      shortOf[resource].push_back(id);
    } else {
      journal.becauseOf(id, reservedForOthers);
    }
  }
  for (const auto& [resource, nodes] : shortOf) {
    const auto free = [&](NodeId id) { return core.amountsOf(core.node(id).available)[resource]; };
    journal.becauseOfAll(nodes, tooLittleFree, {.resource = resource}, core.amountsOf(core.size(pod))[resource],
                         std::ranges::max(nodes | std::views::transform(free)));
  }
}

NodeId nodeToReserve(Core& core, PodId pod, Chooser& chooser) {
  Journal& journal = *core.journal;
  std::uint64_t& noneIn = core.unreservableShapes[core.shapeOf(pod)];
  const std::vector<NodeId> winners = noneIn == core.epoch ? std::vector<NodeId>{} : closestNodes(core, core.size(pod));
  if (winners.empty()) {
    noneIn = core.epoch;
    journal.because(noneToReserve);
    return none;
  }
  const NodeId winner =
      winners[winners.size() > 1 ? chooser.pick({.topic = Question::Topic::Node, .pod = pod}, winners) : 0];
  journal.because(closestFit, {.node = winner});
  if (winners.size() > 1) journal.becauseOfAll(winners, roundingDecides);
  const kube::Objection* objection = NodeFilter(core, pod).objectionTo(winner);
  if (objection == nullptr) return winner;
  journal.because(winnerFiltered, {.node = winner, .text = objection->message});
  // The real scheduler draws again ten times a second, so a rival that passes will soon win.
  const NodeFilter filter(core, pod);
  const auto rival = std::ranges::find_if(winners, [&](NodeId id) { return filter.objectionTo(id) == nullptr; });
  return rival != winners.end() ? *rival : none;
}

}  // namespace fairground::yunikorn
