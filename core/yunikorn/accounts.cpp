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

constexpr Rule wildcardStays{"limit/wildcard-stays", Verdict::Defect,
                             "That was the limit for all users. A reload removed it, but not from users already seen"};

constexpr std::size_t noLimit = std::numeric_limits<std::size_t>::max();

std::size_t limitNaming(std::span<const Limit> limits, Names Limit::* subjects, std::string_view name) {
  const auto found =
      std::ranges::find_if(limits, [&](const Limit& limit) { return std::ranges::count(limit.*subjects, name) > 0; });
  return found == limits.end() ? noLimit : static_cast<std::size_t>(found - limits.begin());
}

bool namesUsers(std::span<const Limit> limits) {
  return std::ranges::any_of(limits, [](const Limit& limit) {
    return std::ranges::any_of(limit.users, [](const std::string& user) { return user != "*"; });
  });
}

bool limitsUser(const QueueState& queue, std::string_view user) {
  return limitNaming(queue.limits, &Limit::users, user) != noLimit;
}

std::optional<Account::Allowance> wildcardOf(const QueueState& queue) {
  const std::size_t limit = limitNaming(queue.limits, &Limit::users, "*");
  if (limit == noLimit) return std::nullopt;
  return Account::Allowance{.resources = queue.limitSizes[limit], .applications = queue.limits[limit].maxApplications};
}

Account& open(Core& core, const Account::Key& key) {
  const auto [entry, isNew] = core.state->accounts.try_emplace(key);
  if (isNew && !key.group) entry->second.wildcard = wildcardOf(core.queue(key.queue));
  return entry->second;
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
    const std::size_t limit = limitNaming(queue.limits, key.group ? &Limit::groups : &Limit::users, key.name);
    if (limit == noLimit && key.group) return;
    const Account& account = open(core, key);
    if (limit != noLimit) {
      visit(key, account, queue.limitSizes[limit], queue.limits[limit].maxApplications);
    } else if (account.wildcard) {
      visit(key, account, account.wildcard->resources, account.wildcard->applications);
    }
  });
}

void explainIfRemoved(Core& core, const Account::Key& key) {
  const QueueState& queue = core.queue(key.queue);
  if (!key.group && !limitsUser(queue, key.name) && !limitsUser(queue, "*")) core.journal->because(wildcardStays, {});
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

// Where users are named both before and after a reload, a wildcard limit that it removes stays with known users.
void renewWildcards(Core& core, QueueId id, std::span<const Limit> earlier) {
  const QueueState& queue = core.queue(id);
  const auto wildcard = wildcardOf(queue);
  const bool removed = !wildcard && limitNaming(earlier, &Limit::users, "*") != noLimit;
  const bool cleared = removed && !(namesUsers(earlier) && namesUsers(queue.limits));
  if (!wildcard && !cleared && !namesUsers(queue.limits)) return;
  std::set<std::string_view> known;
  for (const Account::Key& key : core.state->accounts | std::views::keys) {
    if (!key.group) known.insert(key.name);
  }
  for (const std::string_view user : known) {
    const bool named = limitsUser(queue, user);
    if (wildcard || cleared || named)
      open(core, {.name = user, .queue = id}).wildcard = named ? std::nullopt : wildcard;
  }
}

// A user who has nothing running and is under no limit is no longer known.
void forgetIfIdle(Core& core, std::string_view user) {
  auto& accounts = core.state->accounts;
  const auto first = accounts.lower_bound({.name = user, .queue = 0});
  const auto end = accounts.upper_bound({.name = user, .queue = none});
  const bool idle = std::all_of(first, end, [&](const auto& entry) {
    const auto& [key, account] = entry;
    return account.applications.empty() && !account.wildcard && !limitsUser(core.queue(key.queue), user);
  });
  if (idle) accounts.erase(first, end);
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
    for (const Limit& limit : loaded[id]) {
      for (const std::string& user : limit.users) {
        if (user != "*") open(core, {.name = user, .queue = id});
      }
    }
    const std::span<const Limit> earlier = std::exchange(queue.limits, loaded[id]);
    for (const Limit& limit : earlier) {
      for (const std::string& group : limit.groups) {
        if (limitNaming(queue.limits, &Limit::groups, group) == noLimit) forgetGroup(core, group, id);
      }
    }
    queue.limitSizes.clear();
    for (const Limit& limit : queue.limits)
      queue.limitSizes.push_back(core.unitsOf(readQuantities(limit.maxResources)));
    renewWildcards(core, id, earlier);
  }
}

void chargeAccounts(Core& core, JobId job, const Units& size, int sign, bool ends) {
  Application& app = core.app(job);
  const bool linked = app.chargedTo.has_value();
  forEachAccount(core, job, [&](const Account::Key& key) {
    if (sign < 0 && key.group && (!linked || !core.state->accounts.contains(key))) return;
    Account& account = open(core, key);
    account.used.add(size, sign);
    if (sign > 0) account.applications.insert(job);
    if (ends) account.applications.erase(job);
  });
  if (ends || (sign < 0 && !linked)) app.chargedTo.reset();
  if (ends && core.catalog.anyLimits) forgetIfIdle(core, app.request->user.name);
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
                 explainIfRemoved(core, key);
               });
}

bool accountsAdmit(Core& core, JobId job) {
  bool admitted = true;
  forEachLimit(core, job, [&](const Account::Key& key, const Account& account, const Units&, std::int64_t most) {
    if (most == 0 || account.applications.contains(job) || std::ssize(account.applications) < most) return;
    admitted = false;
    core.journal->because(accountBusy, {.queue = key.queue, .text = holderOf(core, key)}, account.applications.size(),
                          most);
    explainIfRemoved(core, key);
  });
  return admitted;
}

}  // namespace fairground::yunikorn
