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

constexpr Rule limitLost{"limit/lost", Verdict::Defect,
                         "{text} loses its limit in {queue} too, since a reload removes the one above it."};

constexpr Rule removalOrder{"luck/limit-order", Verdict::Luck,
                            "{text} loses limits in several queues. What use it forgets depends on map order."};

using Limits = std::span<const Limit>;

const Limit* limitNaming(Limits limits, bool group, std::string_view name) {
  const auto found = std::ranges::find_if(
      limits, [&](const Limit& limit) { return std::ranges::count(group ? limit.groups : limit.users, name) > 0; });
  return found == limits.end() ? nullptr : &*found;
}

const Limit* wildcardIn(Limits limits) { return limitNaming(limits, false, "*"); }

// Every group, and every user but the wildcard.
void forEachNamed(Limits limits, QueueId queue, const auto& visit) {
  for (const Limit& limit : limits) {
    for (const std::string& group : limit.groups)
      visit(Account::Key{.group = true, .name = group, .queue = queue}, limit);
    for (const std::string& user : limit.users) {
      if (user != "*") visit(Account::Key{.name = user, .queue = queue}, limit);
    }
  }
}

bool namesUsers(Limits limits) {
  bool found = false;
  forEachNamed(limits, none, [&](const Account::Key& key, const Limit&) { found = found || !key.group; });
  return found;
}

Account::Allowance allowanceOf(const Core& core, const Limit& limit, bool wildcard) {
  return {.resources = core.unitsOf(readQuantities(limit.maxResources)),
          .applications = limit.maxApplications,
          .wildcard = wildcard};
}

// Each user has a wildcard limit to themselves. Groups under a wildcard share one account.
Account& open(Core& core, const Account::Key& key) {
  const auto [entry, isNew] = core.state->accounts.try_emplace(key);
  if (!isNew) return entry->second;
  const QueueState& queue = core.queue(key.queue);
  if (const Limit* limit = wildcardIn(queue.limits); limit != nullptr && !key.group)
    entry->second.allowance = allowanceOf(core, *limit, true);
  if (queue.parent != none) open(core, {.group = key.group, .name = key.name, .queue = queue.parent});
  return entry->second;
}

// In all queues.
auto accountsOf(Core& core, const Account::Key& holder) {
  auto& accounts = core.state->accounts;
  return std::ranges::subrange(accounts.lower_bound({.group = holder.group, .name = holder.name, .queue = 0}),
                               accounts.upper_bound({.group = holder.group, .name = holder.name, .queue = none}));
}

bool holdsAny(const Account& account) { return !sameAmounts(account.used, {}); }

void close(Core& core, const Account::Key& key) {
  const auto closed = core.state->accounts.extract(key);
  for (const JobId job : closed.mapped().grouped) core.app(job).chargedTo.reset();
}

void closeIfIdle(Core& core, const Account::Key& key) {
  const auto found = core.state->accounts.find(key);
  if (found == core.state->accounts.end()) return;
  const Account& account = found->second;
  if (!account.applications.empty() || holdsAny(account) || account.allowance) return;

  const auto isChild = [&](const auto& entry) { return core.queue(entry.first.queue).parent == key.queue; };
  if (std::ranges::none_of(accountsOf(core, key), isChild)) close(core, key);
}

// The first configured group of its user on the way to root. The choice stays, even through a reload.
std::string_view groupOf(Core& core, JobId job) {
  Application& app = core.app(job);
  if (app.chargedTo) return *app.chargedTo;
  open(core, {.name = app.request->user.name, .queue = core.root}).grouped.insert(job);
  const std::span<const std::string> groups =
      app.groups != nullptr ? std::span(*app.groups) : std::span(&app.request->user.name, 1);
  for (const QueueId id : core.pathOf(app.queue)) {
    for (const Limit& limit : core.queue(id).limits) {
      for (const std::string& group : limit.groups) {
        if (group != "*" && std::ranges::count(groups, group) == 0) continue;
        open(core, {.group = true, .name = group, .queue = core.root});
        return app.chargedTo.emplace(group);
      }
    }
  }
  return app.chargedTo.emplace();
}

void forEachAccount(Core& core, JobId job, const auto& visit) {
  if (!core.catalog.anyLimits) return;
  const Application& app = core.app(job);
  const std::string_view group = groupOf(core, job);
  // A group that a reload has closed is not charged, until something opens it again.
  const bool isOpen = core.state->accounts.contains({.group = true, .name = group, .queue = core.root});
  for (const QueueId id : core.pathOf(app.queue)) {
    visit(Account::Key{.name = app.request->user.name, .queue = id});
    if (isOpen) visit(Account::Key{.group = true, .name = group, .queue = id});
  }
}

void forEachLimit(Core& core, JobId job, const auto& visit) {
  forEachAccount(core, job, [&](const Account::Key& key) {
    if (const Account& account = open(core, key); account.allowance) visit(key, account, *account.allowance);
  });
}

void explainIfRemoved(Core& core, QueueId queue, const Account::Allowance& most) {
  if (most.wildcard && wildcardIn(core.queue(queue).limits) == nullptr) core.journal->because(wildcardStays, {});
}

std::string_view holderOf(const Core& core, const Account::Key& key) {
  return core.journal->detailed() ? core.journal->keep(std::format("The {} {}", key.group ? "group" : "user", key.name))
                                  : "";
}

bool within(const Core& core, QueueId inner, QueueId outer) {
  return std::ranges::count(core.pathOf(inner), outer) > 0;
}

// A group that loses its limit in a queue forgets what it holds there, below and above.
void forgetUse(Core& core, const Account::Key& group) {
  for (const JobId job : open(core, group).applications) core.app(job).chargedTo.reset();
  for (auto& [key, account] : accountsOf(core, group)) {
    const bool related = within(core, key.queue, group.queue) || within(core, group.queue, key.queue);
    if (related && !account.applications.empty() && holdsAny(account)) account = {.allowance = account.allowance};
  }
}

// If its holder runs nothing there, the accounts below go with it, and so do the limits in them.
void removeLimit(Core& core, const Account::Key& holder, std::span<const Limits> loaded) {
  if (!core.state->accounts.contains(holder)) return;
  if (holder.group) forgetUse(core, holder);
  Account& own = open(core, holder);
  own.allowance.reset();
  if (!own.applications.empty()) return;
  std::vector<Account::Key> below;
  for (const auto& [key, account] : accountsOf(core, holder)) {
    if (key.queue == core.root || !within(core, key.queue, holder.queue)) continue;
    below.push_back(key);
    if (account.allowance && limitNaming(loaded[key.queue], key.group, key.name) != nullptr)
      core.journal->step(StepKind::Cluster, limitLost, {.queue = key.queue, .text = holderOf(core, key)});
  }
  for (const Account::Key& key : below) close(core, key);
  closeIfIdle(core, {.group = holder.group, .name = holder.name, .queue = core.root});
}

// What a group forgets depends on which of its queues comes first, and YuniKorn meets them in map order.
void removeLimits(Core& core, std::span<const Limits> loaded) {
  std::map<Account::Key, std::vector<QueueId>> removed;  // by holder
  for (QueueId id = 0; id < loaded.size(); ++id) {
    forEachNamed(core.queue(id).limits, none, [&](const Account::Key& holder, const Limit&) {
      if (limitNaming(loaded[id], holder.group, holder.name) == nullptr) removed[holder].push_back(id);
    });
  }
  for (auto& [holder, queues] : removed) {
    if (holder.group && queues.size() > 1) {
      const std::vector<QueueId> byName = queues;
      core.chooser->mattered(core.chooser->arrange({.topic = Question::Topic::Queues}, queues), byName);
      core.journal->step(StepKind::Cluster, removalOrder, {.text = holderOf(core, holder)});
    }
    for (const QueueId id : queues)
      removeLimit(core, {.group = holder.group, .name = holder.name, .queue = id}, loaded);
  }
}

// Where users are named both before and after a reload, a wildcard limit that it removes stays with known users.
void renewWildcard(Core& core, QueueId id, Limits loaded, std::span<const std::string_view> users) {
  const Limits earlier = core.queue(id).limits;
  const Limit* wildcard = wildcardIn(loaded);
  const bool stays = namesUsers(earlier) && namesUsers(loaded);
  if (wildcard == nullptr && (wildcardIn(earlier) == nullptr || stays)) return;
  for (const std::string_view user : users) {
    auto& allowance = open(core, {.name = user, .queue = id}).allowance;
    if (wildcard != nullptr && limitNaming(loaded, false, user) == nullptr) {
      allowance = allowanceOf(core, *wildcard, true);
    } else if (wildcard == nullptr && allowance && allowance->wildcard) {
      allowance.reset();
    }
  }
}

}  // namespace

void loadLimits(Core& core, const QueueSpec& root) {
  if (!core.catalog.anyLimits) return;
  // Limits are filed under the path as written, and looked up under the path in lower case.
  std::vector<Limits> loaded(core.world.queues.size());
  forEachQueue(root, [&](const QueueSpec& spec, const std::string& path) {
    if (const QueueId id = indexOf(core.world.queues, path); id != none) loaded[id] = spec.limits;
  });
  const auto queues = std::views::iota(QueueId{0}, static_cast<QueueId>(loaded.size()));
  for (const QueueId id : queues) {
    forEachNamed(loaded[id], id, [&](const Account::Key& key, const Limit& limit) {
      open(core, key).allowance = allowanceOf(core, limit, false);
    });
  }
  removeLimits(core, loaded);

  std::vector<std::string_view> users;
  for (const Account::Key& key : core.state->accounts | std::views::keys) {
    if (!key.group && key.queue == core.root) users.push_back(key.name);
  }
  for (const QueueId id : queues) renewWildcard(core, id, loaded[id], users);
  for (const QueueId id : queues) core.queue(id).limits = loaded[id];
}

void chargeAccounts(Core& core, JobId job, const Units& size, int sign, bool ends) {
  Application& app = core.app(job);
  const bool linked = app.chargedTo.has_value();
  bool missingBelow = false;  // a refund skips an account that is gone, and the one above it
  forEachAccount(core, job, [&](const Account::Key& key) {
    if (sign < 0 && key.group) {
      const bool missing = !linked || !core.state->accounts.contains(key);
      if (std::exchange(missingBelow, missing) || missing) return;
    }
    Account& account = open(core, key);
    account.used.add(size, sign);
    if (sign > 0) account.applications.insert(job);
    if (ends) {
      account.applications.erase(job);
      account.grouped.erase(job);
    }
    if (sign < 0) closeIfIdle(core, key);
  });
  if (ends || (sign < 0 && !linked)) app.chargedTo.reset();
}

Units accountHeadroomOf(Core& core, JobId job) {
  Units headroom;
  forEachLimit(core, job, [&](const Account::Key&, const Account& account, const Account::Allowance& most) {
    headroom = lowest(std::move(headroom), minus(most.resources, account.used));
  });
  return headroom;
}

void explainAccountHeadroom(Core& core, PodId pod) {
  const auto explain = [&](const Account::Key& key, const Account& account, const Account::Allowance& most) {
    const ResourceId id = overLimit(core.size(pod), minus(most.resources, account.used));
    if (id == none) return;
    core.weigh(accountFull, {.queue = key.queue, .resource = id, .text = holderOf(core, key)}, account.used[id],
               core.size(pod)[id], most.resources[id]);
    explainIfRemoved(core, key.queue, most);
  };
  forEachLimit(core, core.jobOf(pod), explain);
}

bool accountsAdmit(Core& core, JobId job) {
  bool admitted = true;
  forEachLimit(core, job, [&](const Account::Key& key, const Account& account, const Account::Allowance& most) {
    const auto running = std::ssize(account.applications);
    if (most.applications == 0 || account.applications.contains(job) || running < most.applications) return;
    admitted = false;
    core.journal->because(accountBusy, {.queue = key.queue, .text = holderOf(core, key)}, running, most.applications);
    explainIfRemoved(core, key.queue, most);
  });
  return admitted;
}

}  // namespace fairground::yunikorn
