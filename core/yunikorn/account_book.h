#pragma once

#include "core/yunikorn/core.h"

// Which accounts exist, and the limits that they start with.
namespace fairground::yunikorn {

using Limits = std::span<const Limit>;

const Limit* limitNaming(Limits limits, bool group, std::string_view name);
const Limit* wildcardIn(Limits limits);
Account::Allowance allowanceOf(const Core& core, const Limit& limit, bool wildcard);

// Each user has a wildcard limit to themselves. Groups under a wildcard share one account.
Account& openAccount(Core& core, const Account::Key& key);
void closeAccount(Core& core, const Account::Key& key);
void closeIfIdle(Core& core, const Account::Key& key);

// In all queues.
inline auto accountsOf(Core& core, const Account::Key& holder) {
  auto& accounts = core.state->accounts;
  return std::ranges::subrange(accounts.lower_bound({.group = holder.group, .name = holder.name, .queue = 0}),
                               accounts.upper_bound({.group = holder.group, .name = holder.name, .queue = none}));
}

bool holdsAny(const Account& account);

// "The user sue", for a step.
std::string_view holderOf(const Core& core, const Account::Key& key);

}  // namespace fairground::yunikorn
