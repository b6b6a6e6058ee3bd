#include "core/io/switch.h"

#include <algorithm>
#include <format>
#include <set>

#include "core/sim/policy.h"
#include "core/sim/schedulers.h"

namespace fairground {
namespace {

constexpr std::string_view switchObject = "Switch from ";

Policy policyOf(const Scheduler& scheduler, const PolicyGist& gist) {
  const std::string text = scheduler.policyFor(gist);
  const auto presets = scheduler.presets();
  const auto preset = std::ranges::find(presets, text, &Preset::text);
  return preset != presets.end() ? policyFromPreset(scheduler, preset->name) : policyFromText(scheduler, text);
}

// The policy that the scenario last had under the target comes back. Later ones follow from their gists.
void carryPolicies(const Scheduler& source, const Scheduler& target, Scenario& scenario, Names& lost) {
  const bool nested = std::ranges::any_of(
      scenario.queues, [](const Queue& queue) { return !queue.parent.empty() && queue.parent != "root"; });
  const auto shelved = scenario.otherPolicies.extract(std::string(target.name()));
  const Policy& first = scenario.policies.front();
  scenario.otherPolicies[scenario.scheduler] = first.preset.empty() ? first.text : first.preset;
  if (scenario.policies.size() > 1) lost.emplace_back("the text of the later policies");
  std::string inForce;
  for (const Policy& policy : std::exchange(scenario.policies, {})) {
    PolicyGist gist = source.gistOf(policy, lost);
    gist.nested = nested;
    Policy carried = policyOf(target, gist);
    if (std::exchange(inForce, carried.text) == carried.text) continue;
    scenario.policies.push_back(shelved && policy.at == Time(0) ? policyFromWords(target, shelved.mapped())
                                                                : std::move(carried));
    scenario.policies.back().at = policy.at;
  }
}

void handPodsOver(std::string_view source, std::string_view target, Scenario& scenario) {
  std::map<std::shared_ptr<const PodTemplate>, std::shared_ptr<PodTemplate>> forms;
  for (Pod& pod : scenario.pods) {
    if (pod.form->spec.schedulerName != source) continue;
    auto& form = forms[pod.form];
    if (!form) (form = std::make_shared<PodTemplate>(*pod.form))->spec.schedulerName = target;
    pod.form = form;
  }
  for (Job& job : scenario.jobs) {
    if (job.spec.schedulerName == source) job.spec.schedulerName.clear();
    for (Role& role : job.roles) {
      if (role.spec.schedulerName == source) role.spec.schedulerName.clear();
    }
  }
}

}  // namespace

Scenario switchedTo(const Scheduler& target, const World& world) {
  Scenario scenario = *world.scenario;
  const Scheduler& source = schedulerNamed(scenario.scheduler);
  if (&source == &target) return scenario;
  source.restateQueues(world, scenario);
  source.restatePods(world, scenario);
  handPodsOver(source.name(), target.name(), scenario);
  Names lost;
  carryPolicies(source, target, scenario, lost);
  for (const std::string& variant : std::exchange(scenario.variants, {})) lost.push_back("the variant " + variant);
  if (std::erase_if(scenario.expectations,
                    [](const Expectation& one) { return !one.variants.value_or(Names{}).empty(); }) > 0)
    lost.emplace_back("expectations under variants");
  scenario.ties.clear();
  scenario.scheduler = target.name();
  std::erase_if(scenario.notes, [](const Note& note) { return note.object.starts_with(switchObject); });
  for (const std::string& what : std::set(lost.begin(), lost.end())) {
    scenario.notes.push_back({.kind = "ignored",
                              .object = std::format("{}{}", switchObject, source.title()),
                              .field = what,
                              .message = std::format("It does not carry over to {}.", target.title())});
  }
  return scenario;
}

}  // namespace fairground
