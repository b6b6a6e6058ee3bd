// Volcano v1.15.1, plugins/resource-strategy-fit.
#include <deque>
#include <format>

#include "core/model/text.h"
#include "core/volcano/plugins/fill_score.h"
#include "core/volcano/plugins/plugins.h"

namespace fairground::volcano {
namespace {

// The entry for this resource, or else for the longest "prefix*" that covers it.
const Tree* entryFor(const Tree& resources, std::string_view name) {
  const Tree* best = nullptr;
  for (const Tree& entry : resources.children) {
    if (entry.key == name) return &entry;
    const std::string_view prefix = std::string_view(entry.key).substr(0, entry.key.find('*'));
    const bool covers = !prefix.empty() && prefix.size() + 1 == entry.key.size() && name.starts_with(prefix);
    if (covers && (best == nullptr || entry.key.size() > best->key.size())) best = &entry;
  }
  return best;
}

// A negative weight or rate stands for the default of 1.
double positiveOrOne(const Tree& argument) {
  const double value = numberOr(argument, 1);
  return value < 0 ? 1 : value;
}

std::vector<std::string_view> enabledResources(const Tree& section) {
  if (!flagOr(section["enable"], false)) return {};
  auto names = split(textOf(section["resources"]), ',');
  std::erase(names, "");
  return names;
}

class StrategyFit final : public Plugin {
 public:
  StrategyFit(Session& session, Hooks declared, const PluginOption& option) : Plugin(session, declared) {
    const Tree& arguments = option.arguments();
    if (const auto weight = integerOr(arguments["resourceStrategyFitWeight"], -1); weight >= 0) {
      weight_ = static_cast<double>(weight);
    }
    readStrategies(arguments["resources"]);
    readScarce(arguments["sra"]);
    readReserves(arguments["proportional"]);
    hooks.set(Hook::Predicate, !reserves_.empty());
  }

  void score(const Task& task, std::span<const NodeId> nodes, std::span<Score> sums) const override {
    FillScore(session_, task, weights_).forEach(nodes, [&](std::size_t i, double fill) {
      sums[i].fractional += fill * (100 * weight_) + scarcityScore(task, session_.nodes[nodes[i]]);
    });
  }

  // Keeps cpu and memory free in proportion to a node's idle devices, for the pods that will use them.
  void filter(const Task& task, const NodeRecord& node, Objections& found) const override {
    const auto wanted = [&](const Reserve& reserve) { return task.request()[reserve.resource] > 0; };
    if (std::ranges::any_of(reserves_, wanted)) return;
    for (const Reserve& reserve : reserves_) {
      if (!node.idle.has(reserve.resource)) continue;
      const double devices = node.idle[reserve.resource];
      if (node.idle[cpu] - task.request()[cpu] < devices * reserve.cpuRate ||
          node.idle[memory] - task.request()[memory] < devices * reserve.memoryRate * 1000 * 1000) {
        found.push_back(&reserve.objection);
        return;
      }
    }
  }

 private:
  struct Reserve {
    ResourceId resource = none;
    double cpuRate = 1;
    double memoryRate = 1;
    std::string message;
    kube::Objection objection;
  };

  void readStrategies(const Tree& resources) {
    for (const std::string& name : session_.world.resources) {
      FillWeight& fill = weights_.emplace_back(FillWeight{.packs = false});
      if (resources.children.empty() && (name == "cpu" || name == "memory")) fill.weight = 1;
      if (const Tree* entry = entryFor(resources, name)) {
        fill.weight = static_cast<double>(std::max<std::int64_t>(1, integerOr((*entry)["weight"], 1)));
        fill.packs = textOf((*entry)["type"]) == "MostAllocated";
      }
    }
  }

  void readScarce(const Tree& section) {
    if (flagOr(section["enable"], false)) scarcityWeight_ = numberOr(section["weight"], 0);
    for (const std::string_view name : enabledResources(section)) {
      const double weight = positiveOrOne(section["resourceWeight"][name]);
      totalScarceWeight_ += weight;
      if (const ResourceId resource = session_.world.resourceId(name); resource != none) scarce_[resource] = weight;
    }
  }

  void readReserves(const Tree& section) {
    for (const std::string_view name : enabledResources(section)) {
      const ResourceId resource = session_.world.resourceId(name);
      if (resource == none || resource <= memory) continue;
      const Tree& rates = section["resourceProportion"];
      Reserve& reserve =
          reserves_.emplace_back(Reserve{.resource = resource,
                                         .cpuRate = positiveOrOne(rates[std::format("{}.cpu", name)]),
                                         .memoryRate = positiveOrOne(rates[std::format("{}.memory", name)]),
                                         .message = std::format("proportional of resource {} check failed", name)});
      reserve.objection = {.message = reserve.message, .unresolvable = true};
    }
  }

  // Steers pods away from nodes that have scarce resources.
  double scarcityScore(const Task& task, const NodeRecord& node) const {
    if (scarcityWeight_ <= 0 || totalScarceWeight_ <= 0) return 0;
    for (const ResourceId resource : substantial(task.request())) {
      if (node.version->size[resource] == 0) return 0;
    }
    double present = 0;
    for (const auto& [resource, weight] : scarce_) present += node.version->size[resource] > 0 ? weight : 0;
    return (1 - present / totalScarceWeight_) * (100 * scarcityWeight_);
  }

  double weight_ = 10;
  std::vector<FillWeight> weights_;
  double scarcityWeight_ = 0;
  double totalScarceWeight_ = 0;
  std::map<ResourceId, double> scarce_;
  std::deque<Reserve> reserves_;  // each holds the text of its own objection, so none may move
};

}  // namespace

const PluginType strategyFitPlugin{.choice = {"resource-strategy-fit", "Packs some resources and spreads others."},
                                   .hooks = {Hook::NodeOrder, Hook::Predicate},
                                   .open = openPlugin<StrategyFit>};

}  // namespace fairground::volcano
