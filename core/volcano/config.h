#pragma once

#include "core/engine/scheduler.h"
#include "core/volcano/hooks.h"

namespace fairground::volcano {

struct PluginOption {
  std::string name;
  Hooks disabled;
  bool hierarchy = false;
  Tree rest;  // every other key, `arguments` among them

  const Tree& arguments() const { return rest["arguments"]; }
};

// volcano-scheduler.conf.
struct Config : PolicyRules {
  Names actions;
  std::vector<std::vector<PluginOption>> tiers;
  Tree rest;

  bool runs(std::string_view action) const;
  const PluginOption* plugin(std::string_view name) const;  // its first listing
  const Tree& actionArguments(std::string_view action) const;
};

Config readConfig(Value document);

inline const Config& configOf(const Policy& policy) { return static_cast<const Config&>(*policy.rules); }

// Volcano ignores an argument of the wrong type, such as a number in quotes (framework/arguments.go).
std::int64_t integerOr(const Tree& argument, std::int64_t otherwise);
double numberOr(const Tree& argument, double otherwise);
bool flagOr(const Tree& argument, bool otherwise);
std::string_view textOf(const Tree& argument);

// Behaviour that the release lacks.
struct Variants {
  bool onlyPreemptableBorrow = false;
  bool stopAtFirstUnfitPod = false;
  bool ignorePreemptionPolicy = false;

  explicit Variants(const Names& chosen);
};

inline constexpr auto variantChoices = std::to_array<Choice>({
    {"only-preemptable-borrow", "Proposed: under capacity, only a preemptable pod may take its queue above deserved."},
    {"stop-at-first-unfit-pod", "As in v1.9: a job's turn ends at the first pod that fits no node."},
    {"ignore-preemption-policy", "As in v1.10: pods with preemptionPolicy Never evict others too."},
});

}  // namespace fairground::volcano
