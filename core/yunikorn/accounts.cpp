// YuniKorn v1.9.0, pkg/scheduler/ugm.
#include "core/yunikorn/accounts.h"

#include <format>

#include "core/model/text.h"
#include "core/yunikorn/config/quantities.h"

namespace fairground::yunikorn {
namespace {

constexpr Rule accountFull{
    "limit/resources", Verdict::Fail,
    "{text} holds {holds:amount} in {queue}, and {asks:bare} more exceeds its limit of {limit:bare}"};
constexpr Rule accountBusy{"limit/applications", Verdict::Fail,
                           "{text} runs {running:application} in {queue}, and its limit is {limit:number}"};

constexpr std::size_t noLimit = std::numeric_limits<std::size_t>::max();

std::size_t limitNaming(std::span<const Limit> limits, Names Limit::* subjects, std::string_view name) {
  const auto found =
      std::ranges::find_if(limits, [&](const Limit& limit) { return std::ranges::count(limit.*subjects, name) > 0; });
  return found == limits.end() ? noLimit : static_cast<std::size_t>(found - limits.begin());
}

// The first configured group of its user on the way to root. The choice stays, even through a reload.
std::string_view groupOf(const Core& core, Application& app) {
  if (app.chargedTo) return *app.chargedTo;
  const std::span<const std::string> groups =
      app.groups != nullptr ? std::span(*app.groups) : std::span(&app.request->user.name, 1);
  for (const QueueId id : core.pathOf(app.queue)) {
    for (const Limit& limit : core.queue(id).limits) {
      for (const std::string& group : limit.groups) {
        if (group == "*" || std::ranges::count(groups, group) > 0) return app.chargedTo.emplace(group);
      }
    }
  }
  return app.chargedTo.emplace();
}

void forEachAccount(Core& core, JobId job, const auto& visit) {
  if (!core.catalog.anyLimits) return;
  Application& app = core.app(job);
  const std::string_view group = groupOf(core, app);
  for (const QueueId id : core.pathOf(app.queue)) {
    visit(Account::Key{.name = app.request->user.name, .queue = id});
    if (!group.empty()) visit(Account::Key{.group = true, .name = group, .queue = id});
  }
}

// Each user has a wildcard limit to themselves. Groups under a wildcard share one account.
void forEachLimit(Core& core, JobId job, const auto& visit) {
  forEachAccount(core, job, [&](const Account::Key& key) {
    const QueueState& queue = core.queue(key.queue);
    std::size_t limit = limitNaming(queue.limits, key.group ? &Limit::groups : &Limit::users, key.name);
    if (limit == noLimit && !key.group) limit = limitNaming(queue.limits, &Limit::users, "*");
    if (limit != noLimit)
      visit(key, core.state->accounts[key], queue.limitSizes[limit], queue.limits[limit].maxApplications);
  });
}

std::string_view holderOf(const Core& core, const Account::Key& key) {
  return core.journal->detailed() ? core.journal->keep(std::format("The {} {}", key.group ? "group" : "user", key.name))
                                  : "";
}

// A group that loses its limit in a queue forgets what it holds there, below and above.
void forgetGroup(Core& core, std::string_view group, QueueId queue) {
  const auto within = [&](QueueId inner, QueueId outer) { return std::ranges::count(core.pathOf(inner), outer) > 0; };
  for (const JobId job : core.state->accounts[{.group = true, .name = group, .queue = queue}].applications)
    core.app(job).chargedTo.reset();
  std::erase_if(core.state->accounts, [&](const auto& entry) {
    const Account::Key& key = entry.first;
    return key.group && key.name == group && (within(key.queue, queue) || within(queue, key.queue));
  });
}

}  // namespace

void loadLimits(Core& core, const QueueSpec& root) {
  if (!core.catalog.anyLimits) return;
  // Limits are filed under the path as written, and looked up under the path in lower case.
  std::vector<std::span<const Limit>> loaded(core.world.queues.size());
  forEachQueue(root, [&](const QueueSpec& spec, const std::string& path) {
    if (const QueueId id = indexOf(core.world.queues, path); id != none) loaded[id] = spec.limits;
  });
  for (QueueId id = 0; id < loaded.size(); ++id) {
    QueueState& queue = core.queue(id);
    for (const Limit& limit : std::exchange(queue.limits, loaded[id])) {
      for (const std::string& group : limit.groups) {
        if (limitNaming(queue.limits, &Limit::groups, group) == noLimit) forgetGroup(core, group, id);
      }
    }
    queue.limitSizes.clear();
    for (const Limit& limit : queue.limits)
      queue.limitSizes.push_back(core.unitsOf(readQuantities(limit.maxResources)));
  }
}

void chargeAccounts(Core& core, JobId job, const Units& size, int sign, bool ends) {
  Application& app = core.app(job);
  const bool linked = app.chargedTo.has_value();
  forEachAccount(core, job, [&](const Account::Key& key) {
    if (sign < 0 && key.group && (!linked || !core.state->accounts.contains(key))) return;
    Account& account = core.state->accounts[key];
    account.used.add(size, sign);
    if (sign > 0) account.applications.insert(job);
    if (ends) account.applications.erase(job);
  });
  if (ends || (sign < 0 && !linked)) app.chargedTo.reset();
}

Units accountHeadroomOf(Core& core, JobId job) {
  Units headroom;
  forEachLimit(core, job, [&](const Account::Key&, const Account& account, const Units& most, std::int64_t) {
    headroom = lowest(std::move(headroom), minus(most, account.used));
  });
  return headroom;
}

void explainAccountHeadroom(Core& core, PodId pod) {
  forEachLimit(core, core.jobOf(pod),
               [&](const Account::Key& key, const Account& account, const Units& most, std::int64_t) {
                 const ResourceId id = overLimit(core.size(pod), minus(most, account.used));
                 if (id == none) return;
                 core.weigh(accountFull, {.queue = key.queue, .resource = id, .text = holderOf(core, key)},
                            account.used[id], core.size(pod)[id], most[id]);
               });
}

bool accountsAdmit(Core& core, JobId job) {
  bool admitted = true;
  forEachLimit(core, job, [&](const Account::Key& key, const Account& account, const Units&, std::int64_t most) {
    if (most == 0 || account.applications.contains(job) || std::ssize(account.applications) < most) return;
    admitted = false;
    core.journal->because(accountBusy, {.queue = key.queue, .text = holderOf(core, key)}, account.applications.size(),
                          most);
  });
  return admitted;
}

}  // namespace fairground::yunikorn
