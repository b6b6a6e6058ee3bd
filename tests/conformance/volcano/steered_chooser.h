#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "core/engine/chooser.h"
#include "core/journal/journal.h"

namespace fairground::conformance {

// How luck fell in one cycle of a real run, as far as the oracle could see.
struct Hints {
  using Claim = std::pair<std::string, PodId>;  // an action, and the pod on whose behalf it works

  std::map<Claim, std::vector<NodeId>> nodes;  // in the order visited
  std::map<Claim, std::vector<std::vector<PodId>>> ballots;
};

// For the draws that do not follow the hints, by number: the seed of a random answer.
using Deviations = std::map<std::uint32_t, std::uint64_t>;

// Answers as the hints say. It only ever takes what the engine offers, so a run that it follows was open to the engine.
class SteeredChooser final : public Chooser {
 public:
  SteeredChooser(Hints hints, const std::map<PodId, std::uint64_t>& uids, const Deviations& deviations,
                 const Journal& journal)
      : hints_(std::move(hints)), uids_(uids), deviations_(deviations), journal_(journal) {}

  std::size_t pick(const Question& question, std::span<const Id> options) override;
  Ticket arrange(const Question& question, std::span<Id> items) override;
  void mattered(Ticket ticket, std::span<const Id> items) override;
  std::uint64_t uid(PodId pod, Time created) const override;
  bool goesByName() const override { return false; }
  bool takesFirst() const override { return false; }
  bool takesAnyOption() const override { return true; }

  // The draws that the engine said could make a difference.
  const std::vector<std::uint32_t>& openDraws() const { return open_; }

 private:
  Hints::Claim claimOf(const Question& question) const;

  Hints hints_;  // used up as they are followed
  const std::map<PodId, std::uint64_t>& uids_;
  const Deviations& deviations_;
  const Journal& journal_;
  std::uint32_t nextDraw_ = 0;
  std::vector<std::uint32_t> open_;
};

}  // namespace fairground::conformance
