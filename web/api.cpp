// What scripts can ask. Each takes the text of a file, and gives the JSON that the command line prints.
#include "web/api.h"

#include <emscripten/bind.h>

#include "core/io/answers/replies.h"
#include "core/io/input.h"
#include "core/io/report.h"
#include "core/model/text.h"
#include "core/sim/build_world.h"
#include "web/long_text.h"

namespace fairground {

std::shared_ptr<const World> worldIn(const emscripten::val& text) {
  return buildWorld(readScenario(bytesOf(text), "<input>"));
}

std::optional<Time> durationIn(const std::string& text) {
  const auto time = parseDuration(text);
  if (!time && !text.empty())
    throw InputError({}, inQuotes(text) + " is not a duration.", "Write it like 90s, 10m or 1h30m.");
  return text.empty() ? std::nullopt : time;
}

namespace {

using emscripten::val;

val jsonOf(const Reply& reply) { return scriptString(reply.written("json")); }

val runToJson(const val& text) {
  return orError([&] {
    Run run(worldIn(text), {.messages = true});
    run.finish();
    std::string json;
    writeJson({.run = run, .expectations = checkExpectations(run), .steps = true},
              [&](std::string_view piece) { json += piece; });
    return scriptString(json);
  });
}

val whyToJson(const val& text, const std::string& name, const std::string& at, bool fix) {
  return orError([&] { return jsonOf(replyTo({.name = name, .at = durationIn(at), .fix = fix}, worldIn(text))); });
}

val compareToJson(const val& first, const val& second, const std::string& until) {
  return orError([&] {
    return jsonOf(replyOf(
        compare({.name = "A", .world = worldIn(first)}, {.name = "B", .world = worldIn(second)}, durationIn(until))));
  });
}

val checkToJson(const val& text, double first, double last) {
  return orError([&] {
    const bool ordered = first >= 0 && first <= last && last < 9e15;
    if (!ordered) throw InputError({}, "The seeds must be two whole numbers, in order.");
    const auto world = worldIn(text);
    Check check(*world, {.first = static_cast<std::uint64_t>(first), .last = static_cast<std::uint64_t>(last)});
    return jsonOf(replyOf(check.finish()));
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
