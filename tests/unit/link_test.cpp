#include "core/io/link.h"

#include "tests/unit/random_scenario.h"
#include "tests/unit/support.h"

namespace fairground::test {

TEST_CASE("a link gives back its scenario and step, even wrapped by mail") {
  for (std::uint64_t seed = 1; seed <= 50; ++seed) {
    const std::string text = "# 队列\n" + writeScenario(randomScenario(seed));
    std::string link = linkTo("https://example.org/a/#old", {.scenario = text, .time = Time(seed), .step = seed + 1});
    if (seed % 2 == 0) link = "<" + link.insert(72, "\r\n") + ">.\n";
    REQUIRE(isLink(link));
    const Linked back = readLink(link);
    CHECK(std::tuple(back.scenario, back.time, back.step) == std::tuple(text, Time(seed), seed + 1));
  }
  CHECK_FALSE(isLink("#fairground scenario\nfairground: 1\n"));
}

TEST_CASE("a link that is cut short or altered is refused") {
  const std::string link = linkTo("", {.scenario = writeScenario(randomScenario(1))});

  for (std::size_t at = link.find('.') + 1; at < link.size(); at += 3) {
    checkRefused(link.substr(0, at), "link is damaged");
    std::string altered = link;
    altered[at] = altered[at] == 'A' ? 'B' : 'A';
    try {
      const Linked back = readLink(altered);
      CHECK(back.scenario == readLink(link).scenario);
    } catch (const InputError& error) {
      CHECK(error.problem.contains("damaged"));
    }
  }
  checkRefused("#fairground2.abc.def", "later release");
}

TEST_CASE("a scenario that is too large for a link is refused") {
  std::string text;
  for (std::uint64_t line = 0; line < 5000; ++line) text += std::to_string(mix(line, 1));
  CHECK_THROWS_WITH(linkTo("", {.scenario = text}), doctest::Contains("Share it as a file"));
}

}  // namespace fairground::test
