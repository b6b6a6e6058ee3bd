#include "core/analysis/usage.h"

namespace fairground {

std::vector<UsageChange> usageChanges(const Run& run, const Cluster& start, ResourceId resource) {
  const World& world = run.world();
  std::vector<UsageChange> changes;
  std::vector<QueueId> chargedTo(world.pods.size(), none);
  const auto change = [&](Time time, QueueId queue, double amount) {
    if (queue == none || amount == 0) return;
    if (changes.empty() || changes.back().time != time || changes.back().queue != queue)
      changes.push_back({.time = time, .queue = queue});
    changes.back().amount += amount;
  };
  const auto request = [&](PodId pod) { return world.pods[pod].kind->request[resource]; };
  for (PodId pod = 0; pod < world.firstLoosePod; ++pod) {
    if (start.pods[pod].onNode()) change(Time(0), chargedTo[pod] = start.jobs[world.pods[pod].job].queue, request(pod));
  }
  for (const Event& event : run.events()) {
    if (event.type == Event::Type::Bind || event.type == Event::Type::Appear || event.type == Event::Type::Hold) {
      change(event.time, chargedTo[event.pod] = event.queue, request(event.pod));
    } else if (event.type == Event::Type::Finish || event.type == Event::Type::Gone ||
               event.type == Event::Type::Release) {
      change(event.time, std::exchange(chargedTo[event.pod], none), -request(event.pod));
    }
  }
  return changes;
}

}  // namespace fairground
