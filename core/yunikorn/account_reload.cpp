// YuniKorn v1.9.0, pkg/scheduler/ugm: what a new configuration does to the accounts.
#include "core/model/text.h"
#include "core/yunikorn/account_book.h"
#include "core/yunikorn/accounts.h"

namespace fairground::yunikorn {
namespace {

constexpr Rule limitLost{"limit/lost", Verdict::Defect,
                         "{text} loses its limit in {queue} too, since a reload removes the one above it."};

constexpr Rule removalOrder{"luck/limit-order", Verdict::Luck,
                            "{text} loses limits in several queues. What use it forgets depends on map order."};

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

bool within(const Core& core, QueueId inner, QueueId outer) {
  return std::ranges::count(core.pathOf(inner), outer) > 0;
}

// A group that loses its limit in a queue forgets what it holds there, below and above.
void forgetUse(Core& core, const Account::Key& group) {
  for (const JobId job : openAccount(core, group).applications) core.app(job).chargedTo.reset();
  for (auto& [key, account] : accountsOf(core, group)) {
    const bool related = within(core, key.queue, group.queue) || within(core, group.queue, key.queue);
    if (related && !account.applications.empty() && holdsAny(account)) account = {.allowance = account.allowance};
  }
}

// If its holder runs nothing there, the accounts below go with it, and so do the limits in them.
void removeLimit(Core& core, const Account::Key& holder, std::span<const Limits> loaded) {
  if (!core.state->accounts.contains(holder)) return;
  if (holder.group) forgetUse(core, holder);
  Account& own = openAccount(core, holder);
  own.allowance.reset();
  if (!own.applications.empty()) return;
  std::vector<Account::Key> below;
  for (const auto& [key, account] : accountsOf(core, holder)) {
    if (key.queue == core.root || !within(core, key.queue, holder.queue)) continue;
    below.push_back(key);
    if (account.allowance && limitNaming(loaded[key.queue], key.group, key.name) != nullptr)
      core.journal->step(StepKind::Cluster, limitLost, {.queue = key.queue, .text = holderOf(core, key)});
  }
  for (const Account::Key& key : below) closeAccount(core, key);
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
    auto& allowance = openAccount(core, {.name = user, .queue = id}).allowance;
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
      openAccount(core, key).allowance = allowanceOf(core, limit, false);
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

}  // namespace fairground::yunikorn
