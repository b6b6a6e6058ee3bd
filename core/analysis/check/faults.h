#pragma once

#include "core/analysis/scene.h"

namespace fairground {

// What users take a queue policy to promise.
struct Promise {
  std::string_view id;
  std::string_view broken;
};

inline constexpr auto promises = std::to_array<Promise>({
    {"starvation", "A queue below its share waits for ever while another borrows"},
    {"below-share", "Reclaim takes a queue below its share"},
    {"eviction-loop", "Evictions never stop"},
    {"useless-eviction", "An eviction helps nobody"},
    {"broken-gang", "A gang is left running below its minimum"},
    {"priority-inversion", "Low priority evicts high"},
    {"crash", "The scheduler crashes"},
});

struct Fault {
  const Promise* promise = nullptr;
  std::string cause;  // tells apart the ways to break one promise
  std::string text;
  Time time{};
  std::string job;  // the one to ask about

  bool sameAs(const Fault& other) const { return promise == other.promise && cause == other.cause; }
};

// Runs it, and returns each way in which it breaks a promise, once.
std::vector<Fault> faultsOf(const Scenario& scenario);

}  // namespace fairground
