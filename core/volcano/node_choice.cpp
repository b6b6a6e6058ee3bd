// Volcano v1.15.1: util/scheduler_helper.go (PrioritizeNodes) and actions/allocate/allocate.go (prioritizeNodes).
#include <numeric>

#include "core/volcano/session.h"

namespace fairground::volcano {
namespace {

constexpr Rule onlyNode{"score/only-node", Verdict::Pass, "{node} is the only node that suits it"};
constexpr Rule onlyIdleNode{"score/only-idle-node", Verdict::Pass, "{node} is the only suitable node with room now"};
constexpr Rule topScore{"score/best", Verdict::Pass,
                        "{node} scores {score:number}, among {suitable:node} that suit it"};
constexpr Rule scorePart{"score/part", Verdict::Info, "{text} gives it {points:number}"};
constexpr Rule nextScore{"score/next", Verdict::Info, "{node} comes next with {score:number}"};
constexpr Rule equalScores{"luck/equal-scores", Verdict::Luck, "{nodes} could each win, and Volcano picks at random"};
constexpr Rule sampledNodes{"luck/sampled-nodes", Verdict::Luck,
                            "Volcano stops looking once enough of the {all:node} fit; which it sees is a race"};

// Four at a time, so that the comparisons need not wait for each other.
double highest(std::span<const double> points) {
  double most = points.front();
  std::size_t i = 0;
  for (; i + 4 <= points.size(); i += 4) {
    const double first = std::max(points[i], points[i + 1]);
    const double second = std::max(points[i + 2], points[i + 3]);
    const double both = std::max(first, second);
    most = std::max(most, both);
  }
  for (; i < points.size(); ++i) most = std::max(most, points[i]);
  return most;
}

}  // namespace

void NodeSearch::scoreEachAlone(const Task& task, std::span<const NodeId> nodes) {
  if (nodes.size() < foundCount_) some_.assign(nodes, general_.size());
  const NodeSet& members = nodes.size() < foundCount_ ? some_ : found_;
  NodeId* const listed = listed_.data();
  std::size_t count = 0;
  for (std::size_t index = 0; index < members.words.size(); ++index) {
    NodeSet::Word& scored = shelf_->blocks[index].scored;
    NodeSet::forEach(index, members.words[index] & ~scored, [&](NodeId node) { listed[count++] = node; });
    scored |= members.words[index];
  }
  if (count == 0) return;
  const std::span<const NodeId> unscored(listed, count);
  sums_.clear();
  sums_.resize(count);
  for (const Tiers::Member& member : session_.tiers.asked(Hook::NodeOrder)) member.plugin->score(task, unscored, sums_);
  for (std::size_t i = 0; i < count; ++i) shelf_->scores[unscored[i]] = sums_[i];
}

std::vector<double> NodeSearch::scores(const Task& task, std::span<const NodeId> nodes,
                                       std::span<const NodeId> rivals) {
  std::vector<double> totals(nodes.size());
  if (nodes.empty()) return totals;
  for (const Tiers::Member& member : session_.tiers.asked(Hook::NodeOrder)) {
    const std::vector<double> points = member.plugin->compare(task, rivals);
    for (std::size_t rival = 0, i = 0; rival < points.size() && i < nodes.size(); ++rival) {
      if (rivals[rival] == nodes[i]) totals[i++] += points[rival];
    }
  }
  scoreEachAlone(task, nodes);
  const Score* const alone = shelf_->scores.data();
  for (std::size_t i = 0; i < nodes.size(); ++i)
    totals[i] = alone[nodes[i]].fractional + (alone[nodes[i]].whole + totals[i]);
  return totals;
}

NodeId NodeSearch::best(const Task& task, const Found& found, bool preferIdle) {
  Journal& journal = *session_.journal;
  if (found.sampled) journal.because(sampledNodes, {}, session_.nodeList.size());
  std::span<const NodeId> nodes = found.nodes;
  std::vector<NodeId> now;
  std::vector<NodeId> later;
  if (session_.releasing > 0) {  // or else all that fit do so now
    for (const NodeId node : nodes) (!preferIdle || shelf_->entries[node].fitsNow ? now : later).push_back(node);
    if (now.empty()) now.swap(later);
    nodes = now;
  }
  if (nodes.size() == 1 && found.mayMiss == 0) {
    journal.because(later.empty() ? onlyNode : onlyIdleNode, {.node = nodes.front()});
    return nodes.front();
  }

  // A node can win if all that beat it can go unseen.
  std::vector<NodeId> winners;
  const auto addWinners = [&](std::span<const NodeId> among, std::vector<double> points, std::size_t mayMiss) {
    double bar = highest(points);
    if (mayMiss > 0) {
      std::vector<double> ranked = points;
      std::ranges::sort(ranked, std::greater{});
      bar = ranked[std::min(mayMiss, ranked.size() - 1)];
    }
    for (std::size_t i = 0; i < among.size(); ++i) {
      if (points[i] >= bar) winners.push_back(among[i]);
    }
    return points;
  };
  const std::vector<double> points = addWinners(nodes, scores(task, nodes, nodes), found.mayMiss);
  if (!later.empty() && nodes.size() <= found.mayMiss) {
    addWinners(later, scores(task, later, later), found.mayMiss - nodes.size());
  }

  NodeId winner = winners.front();
  if (winners.size() > 1) {
    winner = winners[session_.chooser->pick({.topic = Question::Topic::Node, .pod = task.id}, winners)];
    ++session_.nodeTies;
    // Among equal pods without rules about each other, as many fit whichever way ties go.
    if (session_.jobs[task.job].mixedShapes || shelf_->objectionsLapse) session_.decisions.luckMayHelp = true;
  }
  if (journal.detailed()) explainScores(task, nodes, points, winner);
  if (winners.size() > 1) journal.becauseOfAll(winners, equalScores);
  return winner;
}

void NodeSearch::explainScores(const Task& task, std::span<const NodeId> nodes, std::span<const double> scores,
                               NodeId winner) const {
  Journal& journal = *session_.journal;
  const auto place = static_cast<std::size_t>(std::ranges::find(nodes, winner) - nodes.begin());
  if (place == nodes.size()) return;
  journal.because(topScore, {.node = winner}, scores[place], nodes.size());
  const auto members = session_.tiers.asked(Hook::NodeOrder);
  for (const Tiers::Member& member : members.size() > 1 ? members : members.first(0)) {
    Score part;
    member.plugin->score(task, {&winner, 1}, {&part, 1});
    const std::vector<double> compared = member.plugin->compare(task, nodes);
    journal.because(scorePart, {.text = member.name},
                    part.fractional + part.whole + (compared.empty() ? 0 : compared[place]));
  }
  std::optional<std::size_t> next;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (scores[i] < scores[place] && (!next || scores[i] > scores[*next])) next = i;
  }
  if (next) journal.because(nextScore, {.node = nodes[*next]}, scores[*next]);
}

}  // namespace fairground::volcano
