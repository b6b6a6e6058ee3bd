#pragma once

#include <span>

#include "core/journal/step.h"
#include "core/model/world.h"

// The one rendering of facts to words.
namespace fairground {

// A piece of a sentence. One that names a queue, job or pod says which, so that it can be drawn in its colour.
struct Span {
  std::string text;
  QueueId queue = none;
  JobId job = none;
};

std::vector<Span> spansOf(const World& world, const Fact& fact);

// A verdict on victims is preceded by the pods that it is about.
std::string sentenceOf(const World& world, const Fact& fact);

// The fact's values under the names that its rule gives them; amounts are in whole units and times in seconds.
std::vector<std::pair<std::string_view, double>> valuesOf(const World& world, const Fact& fact);

// With its namespace, unless that is the default one.
std::string jobName(const World& world, JobId job);

// "train-worker-0…5,7 and sweep-worker-1".
std::string namesOfPods(const World& world, std::span<const PodId> pods);

// The names in a fact's list.
Names listOf(const World& world, const Fact& fact);

// For beside any result that rests on one.
std::string warningOfVariant(std::string_view variant);

std::string_view nameOf(StepKind kind);
std::string_view nameOf(Verdict verdict);

}  // namespace fairground
