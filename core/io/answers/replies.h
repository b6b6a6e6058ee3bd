#pragma once

#include "core/analysis/check/check.h"
#include "core/analysis/compare/compare.h"
#include "core/analysis/fix/fixes.h"
#include "core/model/tree.h"

// Each question's result, for people and for programs.
namespace fairground {

struct Reply {
  Answer answer;
  Tree data;  // what the JSON has beside the answer

  // The format is text, markdown or json.
  std::string written(std::string_view format) const;
};

struct WhyQuestion {
  std::string name;
  std::optional<Time> at;  // by default, the end of the run
  bool fix = false;
};

// Throws InputError.
Reply replyTo(const WhyQuestion& question, const std::shared_ptr<const World>& world);
Reply replyOf(const Comparison& comparison);
Reply replyOf(const Check& check);

// `search` began in `world`.
void addFixes(const FixSearch& search, const World& world, Reply& reply);
std::string describeSearch(const FixSearch& search);
std::string describeEffect(const Fix& fix);

// One figure of a run, as the JSON and a sweep name it. Times are in seconds.
struct Figure {
  std::string_view name;
  std::optional<double> value;
};

std::vector<Figure> figuresIn(const Metrics& metrics);

}  // namespace fairground
