// YuniKorn v1.9.0: pkg/scheduler/objects/queue.go, and pkg/scheduler/partition.go and partition_manager.go.
#include "core/yunikorn/queues.h"

#include "core/model/text.h"
#include "core/yunikorn/config/quantities.h"
#include "core/yunikorn/preemption/quota.h"

namespace fairground::yunikorn {
namespace {

constexpr Rule queuesSwept{"queue/swept", Verdict::Info, "Removed, now that they are empty: {queues}."};
constexpr Rule queuesDrain{"queue/draining", Verdict::Info,
                           "No longer configured, and closed to new applications: {queues}."};
constexpr Rule propertyStays{"queue/property-stays", Verdict::Defect,
                             "A property that is deleted keeps its effect until a restart (YUNIKORN-3245)"};
constexpr Rule propertyDeleted{"queue/property-deleted", Verdict::Info, "{queue} no longer has the property {text}."};

constexpr Time sweepInterval = std::chrono::seconds(10);

// Amounts that are all zero count as unset.
Units quotaOf(const Core& core, const std::optional<Labels>& written) {
  const Units units = written ? core.unitsOf(readQuantities(*written)) : Units{};
  return units.positive().empty() ? Units{} : units;
}

Labels inheritedFrom(Labels properties) {
  for (auto& [key, value] : properties) {
    if (key == properties::priorityPolicy) value = "default";
    if (key == properties::priorityOffset) value = "0";
    if (key == properties::preemptionPolicy && lowerCase(value) != "disabled") value = "default";
  }
  return properties;
}

// A bad value means the default. A property that is absent leaves its setting as it was.
void applyProperties(Core& core, QueueId id, const Units& oldMax) {
  QueueState& queue = core.queue(id);
  QueueSettings& settings = queue.settings;
  const QueueSettings defaults;
  if (!queue.leaf) settings.fairSort = true;
  for (const auto& [key, value] : queue.properties) {
    const std::string word = lowerCase(value);
    const std::int64_t number = parseInteger(value).value_or(0);
    const auto delayOr = [&](Time otherwise) {
      const Time delay = parseGoDuration(value).value_or(Time(0));
      return delay > Time(0) ? delay : otherwise;
    };
    if (key == properties::sortPolicy && queue.leaf) settings.fairSort = value == "fair";
    if (key == properties::sortPriority) settings.byPriority = word != "disabled";
    if (key == properties::priorityOffset)
      settings.priorityOffset = std::in_range<int>(number) ? static_cast<int>(number) : 0;
    if (key == properties::priorityPolicy) settings.priorityFence = word == "fence";
    if (key == properties::preemptionPolicy) {
      settings.preemptionFence = word == "fence";
      settings.preemptionDisabled = word == "disabled";
    }
    if (key == properties::preemptionDelay && queue.leaf) settings.preemptionDelay = delayOr(defaults.preemptionDelay);
    if (key == properties::backoff) settings.backoff = std::max<std::int64_t>(number, 0);
    if (key == properties::backoffDelay) settings.backoffDelay = delayOr(defaults.backoffDelay);
    if (key == properties::quotaDelay)
      armOnReload(core, id, oldMax, std::exchange(settings.quotaDelay, delayOr(Time(0))));
  }
}

void link(Core& core, QueueId id) {
  QueueState& queue = core.queue(id);
  queue = {.exists = true, .parent = core.world.queueVersions[id].parent};
  core.cluster->queues[id] = &core.world.queueVersions[id];
  if (queue.parent != none) core.queue(queue.parent).children.push_back(id);
}

void drain(Core& core, QueueId id) {
  QueueState& queue = core.queue(id);
  if (!queue.managed) return;
  if (!std::exchange(queue.draining, true)) core.journal->stepFor(id, StepKind::Cluster, queuesDrain);
  for (const QueueId child : queue.children) drain(core, child);
}

void setProperties(Core& core, QueueId id, Labels own) {
  QueueState& queue = core.queue(id);
  if (queue.parent != none) own.merge(inheritedFrom(core.queue(queue.parent).properties));
  for (const std::string& key : queue.properties | std::views::keys) {
    if (own.contains(key) || !core.journal->detailed()) continue;
    core.journal->because(propertyStays);
    core.journal->step(StepKind::Cluster, propertyDeleted, {.queue = id, .text = core.journal->keep(key)});
  }
  queue.properties = std::move(own);
}

void load(Core& core, const QueueSpec& spec, QueueId id) {
  QueueState& queue = core.queue(id);
  const bool isNew = !queue.exists;
  if (isNew) link(core, id);
  queue.spec = &spec;
  queue.managed = true;
  queue.draining = false;
  queue.leaf = !spec.parent && spec.queues.empty();
  if (!queue.leaf) {
    const auto& [applications, given, quotas] = spec.childTemplate;
    const bool any = applications != 0 || !given.empty() || !quotas.guaranteed.value_or(Labels{}).empty() ||
                     !quotas.max.value_or(Labels{}).empty();
    // A reload drops a template that was inherited.
    queue.childTemplate = any                        ? &spec.childTemplate
                          : isNew && id != core.root ? core.queue(queue.parent).childTemplate
                                                     : nullptr;
  }
  if (isNew || id != core.root) queue.maxApplications = spec.maxApplications;
  Units oldMax;
  if (id != core.root) {
    queue.guaranteed = quotaOf(core, spec.resources.guaranteed);
    oldMax = std::exchange(queue.max, quotaOf(core, spec.resources.max));
  }
  setProperties(core, id, spec.properties);
  applyProperties(core, id, oldMax);
  explainUnarmed(core, id, oldMax);

  std::set<QueueId> listed;
  for (const QueueSpec& child : spec.queues) {
    const QueueId childId = indexOf(core.world.queues, core.world.queues[id] + "." + lowerCase(child.name));
    listed.insert(childId);
    load(core, child, childId);
  }
  for (const QueueId child : queue.children) {
    if (!listed.contains(child)) drain(core, child);
  }
}

void sweep(Core& core, QueueId id, bool due) {
  QueueState& queue = core.queue(id);
  for (const QueueId child : std::vector(queue.children)) sweep(core, child, due);
  if ((queue.managed && !queue.draining) || !queue.children.empty() || !queue.applications.empty()) return;
  if (!due) return core.wakeAt(roundedUp(core.now() + pause, sweepInterval));
  const QueueId parent = queue.parent;
  std::erase(core.queue(parent).children, id);
  queue = {};
  core.cluster->queues[id] = nullptr;
  refreshPriority(core, parent);
  core.journal->stepFor(id, StepKind::Cluster, queuesSwept);
}

}  // namespace

void loadQueues(Core& core, const QueueSpec& root) {
  load(core, root, core.root);
  refreshShares(core, core.root);
}

// It takes its parent's template, and no inherited property.
void addDynamicQueue(Core& core, QueueId id, bool leaf) {
  link(core, id);
  QueueState& queue = core.queue(id);
  queue.leaf = leaf;
  const ChildTemplate* form = core.queue(queue.parent).childTemplate;
  if (!leaf) queue.childTemplate = form;
  if (leaf && form != nullptr) {
    queue.maxApplications = form->maxApplications;
    queue.properties = form->properties;
    queue.guaranteed = quotaOf(core, form->resources.guaranteed);
    queue.max = quotaOf(core, form->resources.max);
  }
  if (core.world.queues[id] != recoveryQueue) applyProperties(core, id, {});
  refreshShares(core, id);
}

void sweepQueues(Core& core) {
  const bool firstTime = std::exchange(core.state->lastSweep, core.now()) != core.now();
  sweep(core, core.root, firstTime && core.now() > Time(0) && core.now() % sweepInterval == Time(0));
}

double shareOf(const QueueState& queue, const Units& fairMax) {
  double share = 0;
  for (const ResourceId id : queue.allocated.named() & (queue.guaranteed.named() | fairMax.named())) {
    const double whole = queue.guaranteed.has(id) ? queue.guaranteed[id] : fairMax[id];
    share = std::max(share, whole > 0 ? queue.allocated[id] / whole : static_cast<double>(queue.allocated[id] > 0));
  }
  return share;
}

void refreshShares(Core& core, QueueId id) {
  QueueState& queue = core.queue(id);
  const Units& above = id == core.root ? queue.max : core.queue(queue.parent).fairMax;
  queue.fairMax = above.empty() ? above : overriding(above, queue.max);
  queue.share = shareOf(queue, queue.fairMax);
  for (const QueueId child : queue.children) refreshShares(core, child);
}

void charge(Core& core, QueueId leaf, const Units& size, int sign) {
  for (const QueueId id : core.pathOf(leaf)) {
    QueueState& queue = core.queue(id);
    queue.allocated.add(size, sign);
    if (sign < 0) queue.allocated.prune();
    if (id == core.root) break;
    queue.share = shareOf(queue, queue.fairMax);
    core.journal->share(id, queue.share);
  }
}

void refreshPriority(Core& core, QueueId id) {
  for (const QueueId above : core.pathOf(id)) {
    QueueState& queue = core.queue(above);
    if (above == core.root || (above != id && queue.leaf)) return;  // nothing reads root's
    queue.topPriority = queue.leaf && !queue.priorities.empty() ? queue.priorities.rbegin()->first : noPriority;
    for (const QueueId child : queue.children | std::views::take(queue.leaf ? 0 : queue.children.size()))
      queue.topPriority = std::max(queue.topPriority, core.queue(child).reportedPriority);
    queue.reportedPriority = priorityOf(queue);
  }
}

Units headroomOf(const Core& core, QueueId leaf) {
  Units headroom;
  for (const QueueId id : core.pathOf(leaf)) {
    const QueueState& queue = core.queue(id);
    if (!queue.max.empty()) headroom = lowest(std::move(headroom), minus(queue.max, queue.allocated));
  }
  return headroom;
}

Units maxOf(const Core& core, QueueId id) {
  Units max;
  for (const QueueId above : core.pathOf(id)) max = lowest(std::move(max), core.queue(above).max);
  return max;
}

QueueId fullOfApplications(const Core& core, JobId job) {
  for (const QueueId id : core.pathOf(core.app(job).queue)) {
    const QueueState& queue = core.queue(id);
    if (queue.maxApplications == 0 || queue.starting.contains(job)) continue;
    if (queue.running + std::ssize(queue.starting) >= queue.maxApplications) return id;
  }
  return none;
}

}  // namespace fairground::yunikorn
