#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <regex>
#include <sstream>

#include "core/io/input.h"
#include "core/io/report.h"
#include "core/io/scenario_writer.h"
#include "core/io/switch.h"
#include "core/sim/build_world.h"
#include "core/sim/run.h"
#include "core/sim/schedulers.h"

namespace fairground::test {

inline std::string contentsOf(const std::filesystem::path& path) {
  const std::ifstream file(FAIRGROUND_ROOT / path);
  REQUIRE(file.is_open());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

inline std::shared_ptr<const World> worldOf(const std::string& text) {
  return buildWorld(readScenario(text, "in.yaml"));
}

inline Scenario imported(const std::string& text, const Input::Supplied& supplied = {}) {
  Input input;
  input.add(text, "in.yaml");
  return input.finish(supplied);
}

inline void checkRefused(const std::string& text, const std::string& pattern) {
  try {
    worldOf(text);
    FAIL_CHECK("accepted: " << text.substr(0, 200));
  } catch (const InputError& error) {
    const std::string message = error.what();
    CHECK_MESSAGE(std::regex_search(message, std::regex(pattern)), message);
  }
}

// Through the text, as in the app.
inline std::shared_ptr<const World> switched(const World& world, std::string_view scheduler) {
  return worldOf(writeScenario(switchedTo(schedulerNamed(scheduler), world)));
}

inline std::string jsonOf(Run& run, bool steps = false) {
  std::string json;
  writeJson({.run = run, .steps = steps}, [&](std::string_view piece) { json += piece; });
  return json;
}

// Everything that a run says, step by step.
inline std::string journalOf(const std::string& text) {
  Run run(worldOf(text), {.seekable = true});
  return jsonOf(run.finish(), true);
}

inline void checkExpectationsHold(const std::string& text) {
  Run run(worldOf(text), {.seekable = true});
  const auto results = checkExpectations(run.finish());
  CHECK_FALSE(results.empty());
  for (const ExpectationResult& result : results) {
    CHECK(result.checked);
    for (const std::string& failure : result.failures) FAIL_CHECK(result.expectation->place.line << ": " << failure);
  }
}

}  // namespace fairground::test
