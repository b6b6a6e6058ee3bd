// Volcano v1.15.1, plugins/binpack/binpack.go.
#include "core/model/text.h"
#include "core/volcano/plugins/fill_score.h"
#include "core/volcano/plugins/plugins.h"

namespace fairground::volcano {
namespace {

class Binpack final : public Plugin {
 public:
  Binpack(Session& session, Hooks declared, const PluginOption& option)
      : Plugin(session, declared),
        weight_(static_cast<double>(integerOr(option.arguments()["binpack.weight"], 1))),
        weights_(session.world.resources.size()) {
    const auto weigh = [&](ResourceId resource, const std::string& key) {
      const std::int64_t weight = integerOr(option.arguments()[key], 1);
      if (resource != none) weights_[resource].weight = weight < 0 ? 1 : static_cast<double>(weight);
    };
    for (const std::string_view name : split(textOf(option.arguments()["binpack.resources"]), ',')) {
      weigh(session.world.resourceId(name), "binpack.resources." + std::string(name));
    }
    weigh(cpu, "binpack.cpu");
    weigh(memory, "binpack.memory");
  }

  void score(const Task& task, std::span<const NodeId> nodes, std::span<Score> sums) const override {
    const double scale = 100 * weight_;
    FillScore(session_, task, weights_).forEach(nodes, [&](std::size_t i, double fill) {
      sums[i].fractional += fill * scale;
    });
  }

 private:
  double weight_;
  std::vector<FillWeight> weights_;
};

}  // namespace

const PluginType binpackPlugin{.choice = {"binpack", "Favours the fullest node that has room."},
                               .hooks = {Hook::NodeOrder},
                               .open = openPlugin<Binpack>};

}  // namespace fairground::volcano
