#include "core/yunikorn/review.h"

#include <format>
#include <set>

#include "core/model/text.h"
#include "core/yunikorn/pods.h"
#include "core/yunikorn/settings.h"

namespace fairground::yunikorn {
namespace {

constexpr std::string_view configObject = "queues.yaml";
constexpr std::string_view noCounterpart = "YuniKorn has no counterpart.";

class Review {
 public:
  explicit Review(const World& world) : world_(world), catalog_(catalogOf(world)) {}

  std::vector<Note> run() {
    for (const Setup& setup : catalog_.setups) reviewSetup(setup);
    for (const Queue& queue : world_.scenario->queues) reviewQueue(queue);
    for (const Budget& budget : world_.scenario->budgets)
      add("ignored", "PodDisruptionBudget " + keyOf(budget), "spec", "YuniKorn does not heed these.");
    const PodKind* previous = nullptr;
    for (PodId pod = 0; pod < world_.pods.size() && !world_.pods[pod].placeholder; ++pod) {
      if (std::exchange(previous, world_.pods[pod].kind) != world_.pods[pod].kind) reviewPod(pod);
    }
    return std::move(notes_);
  }

 private:
  void add(std::string kind, std::string_view object, std::string_view field, std::string_view message) {
    notes_.push_back({.kind = std::move(kind),
                      .object = std::string(object),
                      .field = std::string(field),
                      .message = std::string(message)});
  }

  void reviewSetup(const Setup& setup) {
    if (!setup.refusal.empty())
      return add("warning", configObject, "at " + formatDuration(setup.at), setup.refusal + " The old one stays.");
    if (!setup.brokenRule.empty())
      add("warning", configObject, "placementrules", setup.brokenRule + " YuniKorn then rejects every application.");
    if (!setup.partition.resolver.type.empty())
      add("not-modelled", configObject, "usergroupresolver", "A user has only the groups that a pod gives.");
    if (configOf(*setup.policy).partitions.size() > 1)
      add("ignored", configObject, "partitions", "On Kubernetes, only the partition called default is used.");
    for (const PlacementRule& first : setup.partition.rules) {
      for (const PlacementRule* rule = &first; rule != nullptr; rule = rule->parent.get()) {
        if (lowerCase(rule->name) == "tag" && lowerCase(rule->value) != "namespace")
          add("not-modelled", configObject, "tag " + rule->value,
              "The only tag that an application has here is namespace.");
      }
    }
    forEachQueue(setup.partition.root(),
                 [&](const QueueSpec& queue, const std::string& path) { reviewSpec(queue, path); });
  }

  void reviewSpec(const QueueSpec& queue, const std::string& path) {
    const std::string object = "Queue " + path;
    std::vector<const Labels*> amounts;
    for (const Quotas* quotas : {&queue.resources, &queue.childTemplate.resources}) {
      for (const auto* part : {&quotas->guaranteed, &quotas->max}) {
        if (part->has_value()) amounts.push_back(&**part);
      }
    }
    for (const Limit& limit : queue.limits) amounts.push_back(&limit.maxResources);
    for (const std::string& key : amounts | std::views::transform([](const Labels* one) -> auto& { return *one; }) |
                                      std::views::join | std::views::keys) {
      if (key == "cpu") add("warning", object, key, "No pod requests this: YuniKorn calls it vcore.");
      if (key != "vcore" && !isSchedulable(key))
        add("warning", object, key, "No pod can request a resource of this name.");
    }
    for (const Labels* given : {&queue.properties, &queue.childTemplate.properties}) {
      for (const auto& [key, value] : *given) reviewProperty(object, key, value);
    }
    if (!queue.limits.empty() && path != lowerCase(path))
      add("warning", object, "limits", "YuniKorn never applies limits under a path with capital letters.");
  }

  void reviewProperty(const std::string& object, const std::string& key, const std::string& value) {
    std::vector<std::string_view> known{properties::priorityOffset};
    std::ranges::transform(propertyList, std::back_inserter(known), &Setting::key);
    if (std::ranges::count(known, key) == 0)
      return add("ignored", object, key, "YuniKorn has no such property. " + suggest(key, known));
    const auto* setting = std::ranges::find(propertyList, key, &Setting::key);
    bool sound = parseInteger(value).has_value();
    if (key.ends_with(".delay")) sound = parseGoDuration(value).value_or(Time(0)) > Time(0);
    if (setting != propertyList.end() && !setting->options.empty()) {
      const std::string word = key == properties::sortPolicy ? value : lowerCase(value);
      sound = word == "default" || word == "stateaware" || std::ranges::count(split(setting->options, ' '), word) > 0;
    }
    if (!sound) add("warning", object, key, std::format("YuniKorn takes {} to mean the default.", inQuotes(value)));
  }

  void reviewQueue(const Queue& queue) {
    const auto mention = [&](bool set, std::string_view field) {
      if (set) add("ignored", "Queue " + queue.name, field, noCounterpart);
    };
    mention(queue.weight != 1, "weight");
    mention(!queue.guarantee.empty(), "guarantee");
    mention(queue.state != "Open", "state");
    mention(queue.nodeGroups.has_value(), "affinity");
    mention(!queue.annotations.empty(), "annotations");
    if (queue.name == "root" && queue != Queue{static_cast<const Object&>(queue)})
      add("ignored", "Queue root", "all fields", "YuniKorn's root is set in its policy.");
  }

  void reviewPod(PodId pod) {
    const PodInfo& info = world_.pods[pod];
    const PodTemplate& form = *info.kind->form;
    const auto note = [&](std::string kind, std::string_view field, std::string_view message) {
      if (mentioned_.emplace(info.job, field).second) add(std::move(kind), "Pod " + world_.podKey(pod), field, message);
    };
    const bool waits = info.stored == nullptr || info.stored->node.empty();
    if (form.spec.schedulerName != "yunikorn") {
      if (waits)
        note("ignored", "spec.schedulerName", "Its scheduler is not yunikorn, so nothing in this run places it.");
      return;
    }
    if (!form.spec.gates.empty())
      note("warning", "spec.schedulingGates", "Nothing lifts this gate, so YuniKorn never sees the pod.");
    if (valueOf(form.annotations, ownKey("placeholder")) == "true")
      note("not-modelled", "placeholder", "A placeholder that is in the input counts as an ordinary pod.");
    if (info.stored == nullptr && !info.kind->preemptable)
      note("warning", "preemptable", "YuniKorn cannot shield a pod. Opting out only changes its place among victims.");
  }

  const World& world_;
  const Catalog& catalog_;

  std::set<std::pair<JobId, std::string_view>> mentioned_;
  std::vector<Note> notes_;
};

}  // namespace

std::vector<Note> reviewWorld(const World& world) { return Review(world).run(); }

}  // namespace fairground::yunikorn
