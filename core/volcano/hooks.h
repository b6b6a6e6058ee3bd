#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace fairground::volcano {

// The questions that a session puts to plugins.
enum class Hook : std::uint8_t {
  QueueOrder,
  JobOrder,
  TaskOrder,
  Enqueue,
  JobReady,
  JobPipelined,
  JobStarving,
  Overused,
  Allocatable,
  Preemptive,
  Preemptable,
  Reclaimable,
  Shuffle,
  Predicate,
  NodeOrder,
  // No switch turns these off.
  JobValid,
  VictimQueueOrder,
  GangPreemptable,
  GangReclaimable,
  Borrow,
};
inline constexpr std::size_t hookCount = static_cast<std::size_t>(Hook::Borrow) + 1;

// Volcano v1.15.1, conf/scheduler_conf.go. In the order of Hook.
inline constexpr auto switchNames = std::to_array<std::string_view>(
    {"enableQueueOrder", "enableJobOrder", "enableTaskOrder", "enableJobEnqueued", "enableJobReady",
     "enableJobPipelined", "enableJobStarving", "enabledOverused", "enabledAllocatable", "enablePreemptive",
     "enablePreemptable", "enableReclaimable", "enabledVictim", "enablePredicate", "enableNodeOrder"});

class Hooks {
 public:
  constexpr Hooks() = default;
  constexpr Hooks(std::initializer_list<Hook> hooks) {
    for (const Hook hook : hooks) set(hook, true);
  }

  constexpr bool has(Hook hook) const { return (bits_ & bit(hook)) != 0; }
  constexpr void set(Hook hook, bool on) { bits_ = on ? bits_ | bit(hook) : bits_ & ~bit(hook); }
  constexpr bool empty() const { return bits_ == 0; }

  constexpr Hooks without(Hooks other) const {
    other.bits_ = bits_ & ~other.bits_;
    return other;
  }

  constexpr Hook takeFirst() {
    const auto first = static_cast<Hook>(std::countr_zero(bits_));
    bits_ &= bits_ - 1;
    return first;
  }

 private:
  static constexpr std::uint32_t bit(Hook hook) { return 1U << static_cast<unsigned>(hook); }

  std::uint32_t bits_ = 0;
};

}  // namespace fairground::volcano
