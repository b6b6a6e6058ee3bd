#include "core/volcano/plugins/plugins.h"

namespace fairground::volcano {

std::span<const PluginType* const> pluginTypes() {
  static constexpr std::array types{&priorityPlugin,   &gangPlugin,     &conformancePlugin, &drfPlugin,
                                    &proportionPlugin, &capacityPlugin, &overcommitPlugin,  &predicatesPlugin,
                                    &nodeOrderPlugin,  &binpackPlugin,  &slaPlugin,         &resourceQuotaPlugin,
                                    &pdbPlugin,        &cdpPlugin,      &nodeGroupPlugin,   &strategyFitPlugin};
  return types;
}

const PluginType* pluginType(std::string_view name) {
  const auto types = pluginTypes();
  const auto found = std::ranges::find(types, name, [](const PluginType* type) { return type->choice.name; });
  return found == types.end() ? nullptr : *found;
}

}  // namespace fairground::volcano
