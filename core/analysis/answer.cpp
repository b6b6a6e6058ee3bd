#include "core/analysis/answer.h"

#include "core/journal/sentence.h"

namespace fairground {

Line lineOf(const World& world, const Fact& fact, int depth) {
  return {.text = sentenceOf(world, fact),
          .verdict = fact.rule->verdict,
          .depth = depth,
          .rule = fact.rule->id,
          .queue = fact.about.queue != none ? world.queues[fact.about.queue] : "",
          .resource = fact.about.resource != none ? world.resources[fact.about.resource] : "",
          .values = valuesOf(world, fact)};
}

std::string clauseOf(const World& world, const Fact& fact) {
  std::string text = sentenceOf(world, fact);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string amountIn(const World& world, ResourceId resource, double amount) {
  return formatAmount(world.resources[resource], amount);
}

}  // namespace fairground
