// What scripts can ask. Each takes the text of a file, and gives the JSON that the command line prints.
#include "web/api.h"

#include <emscripten/bind.h>

#include "core/io/answers/replies.h"
#include "core/io/input.h"
#include "core/io/report.h"
#include "core/model/text.h"
#include "core/sim/build_world.h"

namespace fairground {

std::shared_ptr<const World> worldIn(std::string text) { return buildWorld(readScenario(std::move(text), "<input>")); }

std::optional<Time> durationIn(const std::string& text) {
  const auto time = parseDuration(text);
  if (!time && !text.empty())
    throw InputError({}, inQuotes(text) + " is not a duration.", "Write it like 90s, 10m or 1h30m.");
  return text.empty() ? std::nullopt : time;
}

namespace {

std::string runToJson(std::string text) {
  return orError([&] {
    Run run(worldIn(std::move(text)), {.messages = true});
    run.finish();
    std::string json;
    writeJson({.run = run, .expectations = checkExpectations(run), .steps = true},
              [&](std::string_view piece) { json += piece; });
    return json;
  });
}

std::string whyToJson(std::string text, const std::string& name, const std::string& at, bool fix) {
  return orError([&] {
    return replyTo({.name = name, .at = durationIn(at), .fix = fix}, worldIn(std::move(text))).written("json");
  });
}

std::string compareToJson(std::string first, std::string second, const std::string& until) {
  return orError([&] {
    return replyOf(compare({.name = "A", .world = worldIn(std::move(first))},
                           {.name = "B", .world = worldIn(std::move(second))}, durationIn(until)))
        .written("json");
  });
}

std::string checkToJson(std::string text, double first, double last) {
  return orError([&] {
    const bool ordered = first >= 0 && first <= last && last < 9e15;
    if (!ordered) throw InputError({}, "The seeds must be two whole numbers, in order.");
    return replyOf(Check(*worldIn(std::move(text)),
                         {.first = static_cast<std::uint64_t>(first), .last = static_cast<std::uint64_t>(last)})
                       .finish())
        .written("json");
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(questions) {
  emscripten::function("run", runToJson);
  emscripten::function("why", whyToJson);
  emscripten::function("compare", compareToJson);
  emscripten::function("check", checkToJson);
}

}  // namespace fairground
