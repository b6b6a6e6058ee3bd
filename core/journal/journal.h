#pragma once

#include <algorithm>
#include <forward_list>
#include <map>
#include <span>
#include <utility>

#include "core/journal/step.h"

namespace fairground {

enum class Detail : std::uint8_t { Off, Messages, Steps };

// The record of one cycle. Code that decides calls it unconditionally; with detail off, each call is one test.
//
// Reasons and moves gather until the next step, which takes them.
class Journal {
 public:
  explicit Journal(Detail detail = Detail::Off) : detail_(detail), writing_(detail == Detail::Steps) {}
  Journal(Journal&&) = default;  // a copy's steps would point into the original's kept texts
  Journal& operator=(Journal&&) = default;

  bool detailed() const { return writing_; }
  bool wantsMessages() const { return detail_ != Detail::Off; }

  void because(const Rule& rule, const Subjects& about = {}, auto... values) {
    if (writing_) next_.reasons.push_back(fact(rule, about, values...));
  }

  // A reason about one of many things. Equal reasons share a line.
  void becauseOf(Id item, const Rule& rule, const Subjects& about = {}, auto... values) {
    if (writing_) merge(item, fact(rule, about, values...));
  }

  void becauseOfAll(std::span<const Id> items, const Rule& rule, const Subjects& about = {}, auto... values) {
    if (!writing_) return;
    because(rule, about, values...);
    next_.reasons.back().list.assign(items.begin(), items.end());
  }

  void step(StepKind kind, const Rule& rule, const Subjects& about = {}, auto... values) {
    if (writing_) finish(kind, fact(rule, about, values...));
  }

  void stepOfAll(std::span<const Id> items, StepKind kind, const Rule& rule, const Subjects& about, auto... values) {
    if (!writing_) return;
    step(kind, rule, about, values...);
    steps.back().headline.list.assign(items.begin(), items.end());
  }

  // A step about one of many things, which joins the last step if that says the same.
  void stepFor(Id item, StepKind kind, const Rule& rule, const Subjects& about = {}, auto... values) {
    if (writing_) finishFor(item, kind, fact(rule, about, values...));
  }

  void move(PodId pod, PodLook look, NodeId node = none) {
    if (detail_ == Detail::Steps) next_.moves.push_back({.pod = pod, .look = look, .node = node});
  }

  void share(QueueId queue, double share) {
    if (detail_ == Detail::Steps) next_.shares.push_back({.queue = queue, .share = share});
  }

  // A line of the arithmetic that leads from a queue's settings to its limits.
  void reckon(const Rule& rule, QueueId queue, ResourceId resource, auto... values) {
    if (writing_) arithmetic.push_back(fact(rule, {.queue = queue, .resource = resource}, values...));
  }

  // For a reason that is known only after its step.
  void addToStep(std::size_t step, Fact reason) {
    if (step < steps.size()) steps[step].reasons.push_back(std::move(reason));
  }

  // Drops the reasons gathered so far.
  void forget() {
    if (writing_) next_.reasons.clear();
  }

  void enterAction(int action) {
    forget();
    next_.action = action;
  }

  // Keeps a text for as long as the journal, so that a Fact can refer to it.
  std::string_view keep(std::string text) { return kept_.emplace_front(std::move(text)); }

  // While one lives, no reasons or steps are written: for questions that are asked again and again.
  class Quiet {
   public:
    explicit Quiet(Journal& journal, bool quiet = true)
        : journal_(journal), was_(std::exchange(journal.writing_, journal.writing_ && !quiet)) {}
    Quiet(const Quiet&) = delete;
    Quiet& operator=(const Quiet&) = delete;
    ~Quiet() { journal_.writing_ = was_; }

   private:
    Journal& journal_;
    bool was_;
  };

  std::vector<Step> steps;
  std::vector<std::string_view> actions;
  std::map<QueueId, QueueLimits> limits;
  std::vector<StatusMessage> messages;
  std::vector<Omission> omissions;
  std::vector<Fact> arithmetic;

 private:
  static Fact fact(const Rule& rule, const Subjects& about, auto... values) {
    return {.rule = &rule, .about = about, .values = {static_cast<double>(values)...}};
  }

  void merge(Id item, Fact reason);
  void finish(StepKind kind, Fact headline);
  void finishFor(Id item, StepKind kind, Fact headline);

  Detail detail_;
  bool writing_;
  Step next_;
  std::forward_list<std::string> kept_;  // unlike a deque, it costs nothing while empty
};

}  // namespace fairground
