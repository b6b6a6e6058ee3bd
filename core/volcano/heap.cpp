// Volcano v1.15.1, util/priority_queue.go.
#include "core/volcano/heap.h"

namespace fairground::volcano {
namespace {

constexpr Rule queuesDrift{"luck/queue-heap", Verdict::Luck,
                           "The order among {queues} is no longer consistent, so map order decides which goes next"};
constexpr Rule jobsDrift{"luck/job-heap", Verdict::Luck,
                         "The order among {jobs} changed while they waited, so map order decides which goes next"};
constexpr Rule podsDrift{"luck/pod-heap", Verdict::Luck,
                         "The order among {pods} is no longer consistent, so map order decides which goes next"};
constexpr Rule uidTie{"luck/pod-uid", Verdict::Luck, "{pod} ties with {text}, and their random UIDs decide"};

const Rule& driftRule(Question::Topic topic) {
  if (topic == Question::Topic::Queues) return queuesDrift;
  return topic == Question::Topic::Jobs ? jobsDrift : podsDrift;
}

}  // namespace

Heap::Heap(Session& session, const Question& question, std::vector<Id> items, Before before, bool mayDrift)
    : session_(&session), question_(question), before_(std::move(before)) {
  if (mayDrift && items.size() > 2) {  // two items have only one layout
    std::ranges::sort(items);
    filledWith_ = items;
    ticket_ = session.chooser->arrange(question, items);
  }
  if (ticket_) expected_.reserve(items.size());
  items_.reserve(items.size());
  for (const Id item : items) push(item);
}

void Heap::push(Id item) {
  if (ticket_) {
    // By halves, without the library's demand that the order be consistent.
    std::size_t low = 0;
    for (std::size_t high = expected_.size(); low < high;) {
      const std::size_t middle = (low + high) / 2;
      if (before_(item, expected_[middle])) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    expected_.insert(expected_.begin() + static_cast<std::ptrdiff_t>(low), item);
  }
  items_.push_back(item);
  for (std::size_t child = items_.size() - 1; child > 0;) {
    const std::size_t parent = (child - 1) / 2;
    if (!before_(items_[child], items_[parent])) break;
    std::swap(items_[child], items_[parent]);
    child = parent;
  }
}

Id Heap::pop() {
  if (ticket_) watch();
  const Id first = items_.front();
  items_.front() = items_.back();
  items_.pop_back();
  for (std::size_t parent = 0, child = 1; child < items_.size(); parent = child, child = 2 * child + 1) {
    if (child + 1 < items_.size() && before_(items_[child + 1], items_[child])) ++child;
    if (!before_(items_[child], items_[parent])) break;
    std::swap(items_[child], items_[parent]);
  }
  return first;
}

std::vector<Id> Heap::drain() {
  std::vector<Id> ordered;
  ordered.reserve(items_.size());
  while (!empty()) ordered.push_back(pop());
  return ordered;
}

void Heap::drop(const std::function<bool(Id)>& unwanted) {
  for (const Id item : std::exchange(items_, {})) {
    if (!unwanted(item)) push(item);
  }
}

bool Heap::consistent() const {
  constexpr std::size_t mostForAllPairs = 16;
  const std::size_t reach = expected_.size() <= mostForAllPairs ? mostForAllPairs : 1;
  for (std::size_t i = 0; i < expected_.size(); ++i) {
    for (std::size_t j = i + 1; j < expected_.size() && j <= i + reach; ++j) {
      if (expected_[i] != expected_[j] && before_(expected_[j], expected_[i])) return false;
    }
  }
  return expected_.front() == items_.front();
}

void Heap::watch() {
  if (checkedAt_ == session_->changes || expected_.size() == 1 || consistent()) {
    checkedAt_ = session_->changes;
    expected_.erase(expected_.begin());
    return;
  }
  session_->chooser->mattered(std::exchange(ticket_, std::nullopt).value_or(0), filledWith_);
  session_->journal->becauseOfAll(filledWith_, driftRule(question_.topic));
  session_->decisions.luckMayHelp = true;
}

TaskHeap::TaskHeap(Session& session, const JobRecord& job, std::vector<PodId> tasks)
    : session_(&session),
      heap_(
          session, {.topic = Question::Topic::Pods}, std::move(tasks),
          [&session](PodId left, PodId right) { return session.tiers.taskBefore(left, right); }, job.mixedNames) {}

Task& TaskHeap::pop() {
  const PodId first = heap_.pop();
  if (!heap_.empty() && session_->tiers.tasksTieOnUid(first, heap_.top())) noteUidTie(*session_, first, heap_.top());
  return session_->tasks[first];
}

void noteUidTie(Session& session, PodId first, PodId second) {
  session.chooser->tiedOnUid();
  session.journal->because(uidTie, {.pod = first, .text = session.world.pods[second].name});
}

}  // namespace fairground::volcano
