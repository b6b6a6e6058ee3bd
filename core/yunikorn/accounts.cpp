// YuniKorn v1.9.0, pkg/scheduler/ugm.
#include "core/yunikorn/accounts.h"

#include "core/yunikorn/account_book.h"

namespace fairground::yunikorn {
namespace {

constexpr Rule accountFull{
    "limit/resources", Verdict::Fail,
    "{text} holds {holds:amount} in {queue}, and {asks:bare} more exceeds its limit of {limit:bare}"};
constexpr Rule accountBusy{"limit/applications", Verdict::Fail,
                           "{text} runs {running:application} in {queue}, and its limit is {limit:number}"};

constexpr Rule wildcardStays{"limit/wildcard-stays", Verdict::Defect,
                             "That was the limit for all users. A reload removed it, but not from users already seen"};

// The first configured group of its user on the way to root. The choice stays, even through a reload.
std::string_view groupOf(Core& core, JobId job) {
  Application& app = core.app(job);
  if (app.chargedTo) return *app.chargedTo;
  openAccount(core, {.name = app.request->user.name, .queue = core.root}).grouped.insert(job);
  const std::span<const std::string> groups =
      app.groups != nullptr ? std::span(*app.groups) : std::span(&app.request->user.name, 1);
  for (const QueueId id : core.pathOf(app.queue)) {
    for (const Limit& limit : core.queue(id).limits) {
      for (const std::string& group : limit.groups) {
        if (group != "*" && std::ranges::count(groups, group) == 0) continue;
        openAccount(core, {.group = true, .name = group, .queue = core.root});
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
    if (const Account& account = openAccount(core, key); account.allowance) visit(key, account, *account.allowance);
  });
}

void explainIfRemoved(Core& core, QueueId queue, const Account::Allowance& most) {
  if (most.wildcard && wildcardIn(core.queue(queue).limits) == nullptr) core.journal->because(wildcardStays, {});
}

}  // namespace

void chargeAccounts(Core& core, JobId job, const Units& size, int sign, bool ends) {
  Application& app = core.app(job);
  const bool linked = app.chargedTo.has_value();
  bool missingBelow = false;  // a refund skips an account that is gone, and the one above it
  forEachAccount(core, job, [&](const Account::Key& key) {
    if (sign < 0 && key.group) {
      const bool missing = !linked || !core.state->accounts.contains(key);
      if (std::exchange(missingBelow, missing) || missing) return;
    }
    Account& account = openAccount(core, key);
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
