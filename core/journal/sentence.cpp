#include "core/journal/sentence.h"

#include <algorithm>
#include <format>

#include "core/model/text.h"

namespace fairground {
namespace {

// Calls `literal` with each stretch of plain text, and `slot` with each placeholder's name and format.
void walkTemplate(std::string_view text, const auto& literal, const auto& slot) {
  for (auto open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
    literal(text.substr(0, open));
    const auto close = text.find('}', open);
    const auto inside = text.substr(open + 1, close - open - 1);
    const auto colon = inside.find(':');
    slot(inside.substr(0, colon), colon == std::string_view::npos ? "" : inside.substr(colon + 1));
    text.remove_prefix(close + 1);
  }
  literal(text);
}

std::string enumerate(Names names) {
  constexpr std::size_t mostNamed = 5;
  if (names.size() > mostNamed) {
    const auto others = names.size() - mostNamed + 1;
    names.resize(mostNamed);
    names.back() = std::format("{} more", others);
  }
  if (names.size() < 2) return join(names, "");
  return join(std::span(names).first(names.size() - 1), ", ") + " and " + names.back();
}

std::string formatValue(const World& world, const Fact& fact, std::string_view format, double value) {
  if (format == "amount" || format == "bare") {
    return formatAmount(world.resources[fact.about.resource], value, format == "amount");
  }
  if (format == "number") return formatNumber(value);
  if (format == "ratio") return std::format("{:.2f}", value);
  if (format == "time") return formatDuration(Time(static_cast<std::int64_t>(value)));
  if (format == "clock") return formatClock(Time(static_cast<std::int64_t>(value)));
  return counted(static_cast<std::int64_t>(value), format);
}

Span subjectSpan(const World& world, const Fact& fact, std::string_view name) {
  const Subjects& about = fact.about;
  if (name == "queue") return {.text = world.queues[about.queue], .queue = about.queue};
  if (name == "job") return {.text = jobName(world, about.job), .job = about.job};
  if (name == "pod") return {.text = world.pods[about.pod].name, .job = world.pods[about.pod].job};
  if (name == "node") return {.text = world.nodes[about.node]};
  if (name == "resource") return {.text = resourceLabel(world.resources[about.resource])};
  if (name == "text") return {.text = std::string(about.text)};
  if (name == "pods") return {.text = namesOfPods(world, fact.list), .job = about.job};
  return {.text = enumerate(listOf(world, fact))};
}

void walkFact(const World& world, const Fact& fact, const auto& literal, const auto& filled) {
  std::size_t used = 0;
  walkTemplate(fact.rule->text, literal, [&](std::string_view name, std::string_view format) {
    filled(format.empty() ? subjectSpan(world, fact, name)
                          : Span{.text = formatValue(world, fact, format, fact.values.at(used++))});
  });
}

}  // namespace

std::string jobName(const World& world, JobId job) {
  return world.jobs[job].space == "default" ? world.jobs[job].name : world.jobKey(job);
}

std::vector<Span> spansOf(const World& world, const Fact& fact) {
  std::vector<Span> spans;
  walkFact(
      world, fact, [&](std::string_view text) { spans.push_back({.text = std::string(text)}); },
      [&](Span span) { spans.push_back(std::move(span)); });
  return spans;
}

std::string sentenceOf(const World& world, const Fact& fact) {
  std::string sentence;
  sentence.reserve(fact.rule->text.size() * 2);
  walkFact(
      world, fact, [&](std::string_view text) { sentence += text; }, [&](const Span& span) { sentence += span.text; });
  const Verdict verdict = fact.rule->verdict;
  if (verdict != Verdict::MayGo && verdict != Verdict::Protected) return sentence;
  return std::format("{} {} ({})", namesOfPods(world, fact.list), verdict == Verdict::MayGo ? "may go" : "protected",
                     sentence);
}

std::vector<std::pair<std::string_view, double>> valuesOf(const World& world, const Fact& fact) {
  std::vector<std::pair<std::string_view, double>> values;
  values.reserve(fact.values.size());
  walkTemplate(
      fact.rule->text, [](std::string_view) {},
      [&](std::string_view name, std::string_view format) {
        if (format.empty()) return;
        double unit = format == "time" || format == "clock" ? 1000 : 1;
        if (format == "amount" || format == "bare") {
          unit = static_cast<double>(unitOf(world.resources[fact.about.resource]));
        }
        values.emplace_back(name, fact.values.at(values.size()) / unit);
      });
  return values;
}

std::string namesOfPods(const World& world, std::span<const PodId> pods) {
  constexpr int mostRuns = 6;
  std::vector<PodId> sorted(pods.begin(), pods.end());
  std::ranges::sort(sorted);
  const auto stem = [&](PodId pod) {
    const std::string_view name = world.pods[pod].name;
    return name.substr(0, name.find_last_not_of("0123456789") + 1);
  };
  const auto ending = [&](PodId pod) { return world.pods[pod].name.substr(stem(pod).size()); };
  const auto number = [&](PodId pod) { return parseInteger(ending(pod)); };
  const auto siblings = [&](PodId left, PodId right) {
    return stem(left) == stem(right) && number(left) && number(right);
  };
  Names families;
  int runs = 0;
  for (std::size_t first = 0, last = 0; first < sorted.size(); first = ++last) {
    while (last + 1 < sorted.size() && siblings(sorted[first], sorted[last + 1]) &&
           number(sorted[last + 1]).value_or(0) - 1 == number(sorted[last])) {
      ++last;
    }
    const std::string range = ending(sorted[first]) + (last > first ? "…" + ending(sorted[last]) : "");
    if (first == 0 || !siblings(sorted[first - 1], sorted[first])) {
      families.push_back(std::string(stem(sorted[first])) + range);
      runs = 1;
    } else if (++runs <= mostRuns + 1) {
      families.back() += runs <= mostRuns ? "," + range : ",…";
    }
  }
  return enumerate(std::move(families));
}

Names listOf(const World& world, const Fact& fact) {
  const std::string_view text = fact.rule->text;
  Names names;
  for (const Id id : fact.list) {
    if (text.contains("{nodes}")) {
      names.push_back(world.nodes[id]);
    } else if (text.contains("{queues}")) {
      names.push_back(world.queues[id]);
    } else {
      names.push_back(text.contains("{jobs}") ? jobName(world, id) : world.pods[id].name);
    }
  }
  return names;
}

std::string warningOfVariant(std::string_view variant) {
  return std::format("The variant {} is on. The real release does not behave this way.", variant);
}

std::string_view nameOf(StepKind kind) {
  constexpr auto names =
      std::to_array<std::string_view>({"cluster", "submit", "open", "action", "admit", "refuse", "search", "place",
                                       "pipeline", "evict", "commit", "hold", "discard", "crash", "close"});
  return names[static_cast<std::size_t>(kind)];
}

std::string_view nameOf(Verdict verdict) {
  constexpr auto names =
      std::to_array<std::string_view>({"info", "pass", "fail", "may-go", "protected", "luck", "defect"});
  return names[static_cast<std::size_t>(verdict)];
}

}  // namespace fairground
