#include "core/io/import/node_line.h"

#include <format>
#include <set>
#include <utility>

#include "core/model/limits.h"
#include "core/model/text.h"
#include "core/yaml/resource_text.h"

namespace fairground {
namespace {

[[noreturn]] void refuse(std::string problem) {
  throw InputError({}, std::move(problem), std::format("Write nodes like \"{}\".", nodeLineExample));
}

Node groupFrom(std::string_view text) {
  Node group{.count = 1};
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const std::string_view rest = trim(text.substr(digits));
  for (const std::string_view times : {"x", "X", "×", "*"}) {
    if (digits == 0 || !rest.starts_with(times)) continue;
    const auto count = parseInteger(text.substr(0, digits)).value_or(0);
    if (count < 1 || count > limits::nodes) refuse(std::format("The number of nodes must be 1 to {}.", limits::nodes));
    group.count = static_cast<int>(count);
    text = rest.substr(times.size());
  }
  std::vector<std::string_view> amounts;
  for (const std::string_view part : split(text, ',')) {
    constexpr std::string_view mark = "label:";
    if (!part.starts_with(mark)) {
      amounts.push_back(part);
      continue;
    }
    const std::vector<std::string_view> sides = split(part.substr(mark.size()), '=');
    if (sides.size() != 2 || sides[0].empty() || printable(part) != part || part.contains('\n'))
      refuse(std::format("The label {} should be label:KEY=VALUE.", inQuotes(part)));
    group.labels.emplace(sides[0], sides[1]);
  }
  group.size = parseResources(join(amounts, ","));
  if (group.size.empty()) refuse("These nodes have no resources.");
  return group;
}

}  // namespace

Names missingNodesOf(const Scenario& scenario) {
  std::set<std::string, std::less<>> missing;
  for (const Pod& pod : scenario.pods) {
    if (!pod.node.empty() && !pod.finished()) missing.insert(pod.node);
  }
  for (const Node& node : scenario.nodes) {
    missing.erase(node.name);
    for (int i = 0; !missing.empty() && i < std::min(node.count.value_or(0), limits::nodes); ++i)
      missing.erase(std::format("{}-{}", node.name, i));
  }
  Names names(missing.begin(), missing.end());
  std::ranges::sort(names, naturalLess);
  return names;
}

std::vector<Node> nodesFromLine(std::string_view line, const Scenario& scenario) {
  std::set<std::string> taken;
  for (const Node& node : scenario.nodes) taken.insert(node.name);
  std::vector<Node> groups;
  for (const std::string_view part : split(line, ';')) {
    if (part.empty()) continue;
    Node& group = groups.emplace_back(groupFrom(part));
    group.name = "node";
    for (std::size_t number = groups.size(); !taken.insert(group.name).second; ++number)
      group.name = std::format("pool{}", number);
  }
  if (groups.empty()) refuse("No nodes are given.");
  const Names missing = missingNodesOf(scenario);
  if (missing.empty()) return groups;
  if (groups.size() > 1 || std::cmp_less(groups.front().count.value_or(1), missing.size())) {
    throw InputError({},
                     std::format("Pods run on {} that the input lacks, such as {}.",
                                 counted(std::ssize(missing), "node"), inQuotes(missing.front())),
                     std::format("Add the nodes' manifests, or give one group of at least {}.", missing.size()));
  }
  Node each = groups.front();
  const int further = std::exchange(each.count, std::nullopt).value_or(1) - static_cast<int>(missing.size());
  groups.front().count = further;
  if (further == 0) groups.clear();
  for (const std::string& name : missing) groups.emplace_back(each).name = name;
  return groups;
}

}  // namespace fairground
