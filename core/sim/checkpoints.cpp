#include "core/sim/checkpoints.h"

#include <algorithm>
#include <utility>

namespace fairground {

template <class T>
Checkpoints::Chunks<T>::Chunks(std::span<const T> items, const Chunks* earlier) {
  constexpr std::size_t chunkSize = 256;
  for (std::size_t first = 0; first < items.size(); first += chunkSize) {
    const auto part = items.subspan(first, std::min(chunkSize, items.size() - first));
    const bool same = earlier != nullptr && std::ranges::equal(part, *earlier->chunks_[chunks_.size()]);
    chunks_.push_back(same ? earlier->chunks_[chunks_.size()]
                           : std::make_shared<const std::vector<T>>(part.begin(), part.end()));
  }
}

template <class T>
void Checkpoints::Chunks<T>::copyTo(std::vector<T>& items) const {
  items.clear();
  for (const auto& chunk : chunks_) items.insert(items.end(), chunk->begin(), chunk->end());
}

template <class T>
std::size_t Checkpoints::Chunks<T>::bytesBeyond(const Chunks* earlier) const {
  std::size_t bytes = chunks_.size() * 2 * sizeof(void*);
  for (std::size_t i = 0; i < chunks_.size(); ++i) {
    if (earlier == nullptr || earlier->chunks_[i] != chunks_[i]) bytes += chunks_[i]->size() * sizeof(T);
  }
  return bytes;
}

void Checkpoints::offer(SimState& state) {
  // The first cycles place a whole backlog, and are the dearest to run again.
  constexpr std::int64_t firstCycles = 4;
  // Keeping one looks at every pod, which must not cost more than the cycles since the last.
  constexpr std::size_t podsPerJobOpened = 96;
  jobsOpened_ += state.cluster.liveJobs.size() + 1;
  const bool due = cycles_ % stride_ == 0 && jobsOpened_ * podsPerJobOpened >= state.cluster.pods.size();
  if (cycles_++ >= firstCycles && !due) return;
  constexpr std::size_t budgetBytes = std::size_t{96} << 20U;
  constexpr std::size_t least = 4;
  constexpr std::size_t most = 4096;
  if (kept_.size() >= most || (kept_.size() >= least && bytes_ > budgetBytes)) thinOut();
  keep(state);
}

void Checkpoints::keepOnly(SimState& state) {
  *this = {};
  keep(state);
}

void Checkpoints::keep(SimState& state) {
  const Checkpoint* last = kept_.empty() ? nullptr : &kept_.back();
  auto pods = std::exchange(state.cluster.pods, {});
  auto jobs = std::exchange(state.cluster.jobs, {});
  auto controllers = std::exchange(state.controllers, {});
  kept_.push_back({.pods = {pods, last != nullptr ? &last->pods : nullptr},
                   .jobs = {jobs, last != nullptr ? &last->jobs : nullptr},
                   .controllers = {controllers, last != nullptr ? &last->controllers : nullptr},
                   .rest = state});
  state.cluster.pods = std::move(pods);
  state.cluster.jobs = std::move(jobs);
  state.controllers = std::move(controllers);
  bytes_ += bytesOf(kept_.size() - 1);
  jobsOpened_ = 0;
}

std::size_t Checkpoints::bytesOf(std::size_t index) const {
  const auto& [pods, jobs, controllers, rest] = kept_[index];
  const Checkpoint* last = index > 0 ? &kept_[index - 1] : nullptr;
  return sizeof(Checkpoint) + pods.bytesBeyond(last != nullptr ? &last->pods : nullptr) +
         jobs.bytesBeyond(last != nullptr ? &last->jobs : nullptr) +
         controllers.bytesBeyond(last != nullptr ? &last->controllers : nullptr) + rest.cluster.schedulerBytes +
         rest.cluster.nodes.size() * sizeof(void*) + rest.cluster.wanted.size() / 8 +
         rest.cluster.liveJobs.size() * sizeof(JobId) + rest.timers.size() * sizeof(SimState::Timer);
}

void Checkpoints::thinOut() {
  std::vector<Checkpoint> all = std::exchange(kept_, {});
  bytes_ = 0;
  for (std::size_t i = 0; i < all.size(); i += 2) {
    kept_.push_back(std::move(all[i]));
    bytes_ += bytesOf(kept_.size() - 1);
  }
  stride_ = std::max(stride_ * 2, cycles_ / std::ssize(kept_));
}

SimState& Checkpoints::approach(Time moment, const World& world, std::optional<SimState>& state) const {
  const auto later =
      std::ranges::upper_bound(kept_, moment, {}, [](const Checkpoint& one) { return one.rest.nextCycle; });
  const Checkpoint* nearest = later == kept_.begin() ? nullptr : &*std::prev(later);
  if (state && state->nextCycle <= moment && (nearest == nullptr || nearest->rest.nextCycle <= state->nextCycle))
    return *state;
  if (nearest == nullptr) return state.emplace(world);
  state = nearest->rest;
  nearest->pods.copyTo(state->cluster.pods);
  nearest->jobs.copyTo(state->cluster.jobs);
  nearest->controllers.copyTo(state->controllers);
  return *state;
}

}  // namespace fairground
