#include "tests/conformance/volcano/steered_chooser.h"

#include <algorithm>

namespace fairground::conformance {

Hints::Claim SteeredChooser::claimOf(const Question& question) const {
  const int action = journal_.steps.empty() ? -1 : journal_.steps.back().action;
  return {std::string(action < 0 ? "" : journal_.actions[static_cast<std::size_t>(action)]), question.pod};
}

std::size_t SteeredChooser::pick(const Question& question, std::span<const Id> options) {
  open_.push_back(nextDraw_);
  if (const auto seed = deviations_.find(nextDraw_++); seed != deviations_.end()) return seed->second % options.size();
  std::vector<NodeId>& visited = hints_.nodes[claimOf(question)];
  const auto hint = std::ranges::find_first_of(visited, options);
  if (hint == visited.end()) return options.back() == none ? options.size() - 1 : 0;
  const auto choice = static_cast<std::size_t>(std::ranges::find(options, *hint) - options.begin());
  visited.erase(visited.begin(), hint + 1);
  return choice;
}

Chooser::Ticket SteeredChooser::arrange(const Question& question, std::span<Id> items) {
  if (const auto seed = deviations_.find(nextDraw_); seed != deviations_.end()) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[mix(seed->second, i) % i]);
  } else if (question.topic == Question::Topic::Victims) {
    auto& ballots = hints_.ballots[claimOf(question)];
    const auto same = [&](const std::vector<PodId>& ballot) { return std::ranges::is_permutation(ballot, items); };
    if (const auto ballot = std::ranges::find_if(ballots, same); ballot != ballots.end()) {
      std::ranges::copy(*ballot, items.begin());
      ballots.erase(ballot);
    }
  }
  return nextDraw_++;
}

void SteeredChooser::mattered(Ticket ticket, std::span<const Id> /*items*/) { open_.push_back(ticket); }

std::uint64_t SteeredChooser::uid(PodId pod, Time /*created*/) const {
  const auto found = uids_.find(pod);
  return found == uids_.end() ? pod : found->second;
}

}  // namespace fairground::conformance
