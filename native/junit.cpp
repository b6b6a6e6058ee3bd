#include "native/junit.h"

#include <format>

#include "core/io/picture/xml.h"
#include "core/io/scenario_writer.h"
#include "core/model/text.h"

namespace fairground {
namespace {

std::string plainLines(std::span<const Line> lines) {
  std::string text;
  for (const Line& line : lines) text += printable(line.text) + "\n";
  return text;
}

}  // namespace

std::string toJUnit(const Check& check) {
  Xml document;
  Xml& suite =
      addElement(addElement(document, "testsuites", {}), "testsuite",
                 {{"name", std::format("fairground check, seeds {}..{}", check.seeds().first, check.seeds().last)},
                  {"failures", std::to_string(check.findings().size())}});
  for (const Promise& promise : promises) {
    const auto addCase = [&](std::string name) -> Xml& {
      return addElement(suite, "testcase", {{"classname", std::string(promise.id)}, {"name", std::move(name)}});
    };
    bool found = false;
    for (const Finding& finding : check.findings()) {
      if (finding.fault.promise != &promise) continue;
      found = true;
      addElement(addCase(titleOf(finding.fault)), "failure", {{"message", finding.fault.text}},
                 plainLines(linesOf(finding)) + "\n" + writeScenario(finding.scenario));
    }
    if (!found && check.looksFor(promise)) addCase(std::format("Not found: {}", promise.broken));
  }
  setAttribute(suite, "tests", std::to_string(suite.count("testcase")));
  addElement(suite, "system-out", {}, plainLines(check.coverage()));
  return toXml(document);
}

}  // namespace fairground
