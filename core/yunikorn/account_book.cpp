// YuniKorn v1.9.0, pkg/scheduler/ugm.
#include "core/yunikorn/account_book.h"

#include <format>

#include "core/yunikorn/config/quantities.h"

namespace fairground::yunikorn {

const Limit* limitNaming(Limits limits, bool group, std::string_view name) {
  const auto found = std::ranges::find_if(
      limits, [&](const Limit& limit) { return std::ranges::count(group ? limit.groups : limit.users, name) > 0; });
  return found == limits.end() ? nullptr : &*found;
}

const Limit* wildcardIn(Limits limits) { return limitNaming(limits, false, "*"); }

Account::Allowance allowanceOf(const Core& core, const Limit& limit, bool wildcard) {
  return {.resources = core.unitsOf(readQuantities(limit.maxResources)),
          .applications = limit.maxApplications,
          .wildcard = wildcard};
}

Account& openAccount(Core& core, const Account::Key& key) {
  const auto [entry, isNew] = core.state->accounts.try_emplace(key);
  if (!isNew) return entry->second;
  const QueueState& queue = core.queue(key.queue);
  if (const Limit* limit = wildcardIn(queue.limits); limit != nullptr && !key.group)
    entry->second.allowance = allowanceOf(core, *limit, true);
  if (queue.parent != none) openAccount(core, {.group = key.group, .name = key.name, .queue = queue.parent});
  return entry->second;
}

bool holdsAny(const Account& account) { return !sameAmounts(account.used, {}); }

void closeAccount(Core& core, const Account::Key& key) {
  const auto closed = core.state->accounts.extract(key);
  for (const JobId job : closed.mapped().grouped) core.app(job).chargedTo.reset();
}

void closeIfIdle(Core& core, const Account::Key& key) {
  const auto found = core.state->accounts.find(key);
  if (found == core.state->accounts.end()) return;
  const Account& account = found->second;
  if (!account.applications.empty() || holdsAny(account) || account.allowance) return;

  const auto isChild = [&](const auto& entry) { return core.queue(entry.first.queue).parent == key.queue; };
  if (std::ranges::none_of(accountsOf(core, key), isChild)) closeAccount(core, key);
}

std::string_view holderOf(const Core& core, const Account::Key& key) {
  return core.journal->detailed() ? core.journal->keep(std::format("The {} {}", key.group ? "group" : "user", key.name))
                                  : "";
}

}  // namespace fairground::yunikorn
