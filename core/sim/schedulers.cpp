#include "core/sim/schedulers.h"

#include <format>

#include "core/model/text.h"
#include "core/volcano/volcano.h"
#include "core/yunikorn/yunikorn.h"

namespace fairground {

std::span<const Scheduler* const> schedulers() {
  static const std::array all{&volcano::scheduler(), &yunikorn::scheduler()};
  return all;
}

const Scheduler& schedulerNamed(std::string_view name, const Place& place) {
  std::vector<std::string_view> names;
  for (const Scheduler* scheduler : schedulers()) {
    if (scheduler->name() == name) return *scheduler;
    names.push_back(scheduler->name());
  }
  throw InputError(place, std::format("There is no scheduler {}.", inQuotes(name)), suggest(name, names));
}

}  // namespace fairground
