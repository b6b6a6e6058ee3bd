// Volcano v1.15.1, plugins/resourcequota/resourcequota.go.
#include <format>

#include "core/volcano/plugins/plugins.h"

namespace fairground::volcano {
namespace {

constexpr Rule withinQuota{"resourcequota/admits", Verdict::Pass,
                           "resourcequota: its minimum fits its namespace's quotas"};
constexpr Rule beyondQuota{"resourcequota/insufficient", Verdict::Fail, "resourcequota: {text}"};

class ResourceQuota final : public Plugin {
 public:
  ResourceQuota(Session& session, Hooks declared, const PluginOption& /*option*/) : Plugin(session, declared) {}

  Vote vote(Hook /*enqueue*/, const JobRecord& job) override {
    const PodGroup& group = *job.group->spec;
    const Resources needs = group.minResources.value_or(Resources{});
    Resources& admitted = admitted_[group.space];
    for (std::size_t i = 0; i < session_.cluster->quotas.size(); ++i) {
      const Quota* quota = session_.cluster->quotas[i];
      if (quota == nullptr || quota->space != group.space) continue;
      Resources used = session_.cluster->quotaUsed[i];
      add(used, admitted);
      if (!fits(job, needs, used, *quota)) return Vote::Reject;
    }
    add(admitted, needs);
    session_.journal->because(withinQuota);
    return Vote::Permit;
  }

 private:
  bool fits(const JobRecord& job, const Resources& needs, const Resources& used, const Quota& quota) const {
    Journal& journal = *session_.journal;
    bool fitting = true;
    for (const auto& [name, hard] : quota.hard) {
      if (!needs.contains(name) || amountOf(needs, name) <= hard - amountOf(used, name)) continue;
      fitting = false;
      if (!journal.detailed()) continue;
      const std::string text = std::format(
          "{} of {} on top of {} exceeds the {} that quota {} allows", formatQuantity(name, amountOf(needs, name)),
          name, formatQuantity(name, amountOf(used, name)), formatQuantity(name, hard), quota.name);
      journal.because(beyondQuota, {.job = job.id, .text = journal.keep(text)});
    }
    // The real event goes on with Go's dump of its structures.
    if (!fitting && journal.wantsMessages()) session_.recordEvent(job, "resource quota insufficient");
    return fitting;
  }

  std::map<std::string_view, Resources> admitted_;  // in this session, by namespace
};

}  // namespace

const PluginType resourceQuotaPlugin{
    .choice = {"resourcequota", "Admits a job only if its minimum fits its namespace's ResourceQuota."},
    .hooks = {Hook::Enqueue},
    .open = openPlugin<ResourceQuota>};

}  // namespace fairground::volcano
