#include "tests/unit/random_scenario.h"

#include <format>
#include <random>

#include "core/io/input.h"
#include "core/model/text.h"

namespace fairground::test {
namespace {

// Standard distributions differ between libraries, and the engine's own numbers do not.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : random_(seed) {}
  int between(int least, int most) {
    return least + static_cast<int>(random_() % static_cast<std::uint64_t>(most - least + 1));
  }
  bool oneIn(int count) { return between(1, count) == 1; }
  std::string_view among(std::string_view choices) {
    const auto parts = split(choices, '|');
    return parts[random_() % parts.size()];
  }

 private:
  std::mt19937_64 random_;
};

std::string policyText(Dice& dice) {
  std::string text = std::format("policy:\n  actions: enqueue, {}\n  tiers:\n  - plugins:\n",
                                 dice.among("allocate, preempt, reclaim, backfill|reclaim, allocate, backfill|"
                                            "allocate, backfill, preempt|allocate, gangreclaim, gangpreempt"));
  text += std::format("    - name: priority\n    - {{name: gang, enablePreemptable: {0}, enableReclaimable: {0}}}\n",
                      dice.oneIn(2));
  const std::string shares = std::format("    - name: {}\n", dice.among("capacity|capacity|proportion"));
  constexpr const char* secondTier = "  - plugins:\n    - name: predicates\n";
  text += dice.oneIn(2) ? shares + secondTier : secondTier + shares;
  for (const char* plugin : {"drf", "nodeorder", "binpack", "overcommit"}) {
    if (dice.oneIn(2)) text += std::format("    - name: {}\n", plugin);
  }
  return text;
}

std::string jobText(Dice& dice, int number) {
  std::string text = std::format("  - name: j{}\n    grace: 2s\n", number);
  const auto field = [&](std::string_view name, const auto& value) {
    text += std::format("    {}: {}\n", name, value);
  };
  field("queue", number < 2 ? "a" : dice.among("a|b|c"));
  field("at", dice.between(0, 2 * number));
  field("priority", dice.between(0, 2));
  field("preemptable", !dice.oneIn(4));
  field("preempts", !dice.oneIn(8));
  if (dice.oneIn(3)) field("duration", dice.between(2, 20));
  if (dice.oneIn(6)) field("onEviction", dice.among("RestartJob|RestartTask|AbortJob"));
  if (dice.oneIn(8)) field("deleteAt", dice.between(20, 30));
  text += "    roles:\n";
  int pods = 0;
  for (int role = dice.between(1, 2); role > 0; --role) {
    const int count = dice.between(1, 4);
    pods += count;
    text += std::format("      - {{name: r{}, pods: {}, requests: {{{}}}}}\n", role, count,
                        dice.among("cpu: 1|cpu: 3|cpu: 1, gpu: 1|cpu: 2, gpu: 2|cpu: 500m, gpu: 1|"));
  }
  field("min", dice.between(1, pods));
  return text;
}

}  // namespace

Scenario randomScenario(std::uint64_t seed) {
  Dice dice(seed);
  std::string text = std::format("fairground: 1\nseed: {}\n", seed % 2 == 0 ? 0 : seed);
  text += policyText(dice) + "nodes:\n";
  for (int node = dice.between(1, 3); node > 0; --node) {
    const int cores = dice.between(4, 10);
    text += std::format("  - {{name: n{}, size: {{cpu: {}, gpu: {}}}}}\n", node, cores, dice.between(1, 4));
  }
  text += "queues:\n";
  for (const char* name : {"a", "b", "c"}) {
    const int part = dice.between(1, 3);
    text += std::format("  - {{name: {0}, weight: {1}, deserved: {{gpu: {1}, cpu: {2}}}}}\n", name, part, 2 * part);
  }
  text += "jobs:\n";
  for (int job = dice.between(4, 8); job-- > 0;) text += jobText(dice, job);
  return readScenario(text, "random");
}

std::string randomBacklog(std::uint64_t seed) {
  Dice dice(seed);
  std::string text = "jobs:\n";
  for (int job = 0; job < 40; ++job) {
    text += std::format("- {{name: j{}, at: {}s", job, dice.between(0, 60));
    text += std::format(", queue: {}, min: 1", dice.among("a|b"));
    text += std::format(", pods: {}", dice.among("1|1|3"));
    text += std::format(", requests: {{cpu: {}}}", dice.among("1|3|4|7"));
    text += std::format(", duration: {}s}}\n", dice.between(1, 20));
  }
  return text;
}

}  // namespace fairground::test
