#include "core/io/export/anonymize.h"

#include "core/io/export/aliases.h"
#include "core/io/report.h"
#include "core/model/text.h"
#include "core/model/well_known.h"
#include "core/sim/policy.h"
#include "core/sim/schedulers.h"
#include "core/yaml/scenario_fields.h"
#include "core/yaml/yaml_reader.h"
#include "core/yaml/yaml_writer.h"

namespace fairground {
namespace {

// Fields whose values are Kubernetes' own words. Any other text is taken for a name.
constexpr std::string_view wordFields =
    "restartPolicy protocol type status reason kind metadata.uid operator effect whenUnsatisfiable nodeAffinityPolicy "
    "nodeTaintsPolicy properties minResource";
// Labels and annotations, by the last part of their keys, whose values are settings or else names.
constexpr std::string_view settingKeys =
    "preemptable cooldown-time duration task-priority hierarchy-weights sla-waiting-time allow-preemption placeholder "
    "schedulingPolicyParameters";
constexpr std::string_view nameKeys = "group-name queue-name task-spec hierarchy app-id queue task-group-name";
constexpr std::string_view keptKeys =
    "kubernetes.io/hostname kubernetes.io/metadata.name topology.kubernetes.io/zone node.kubernetes.io/unschedulable "
    "metadata.name 0.0.0.0";

bool listed(std::string_view list, std::string_view word) {
  for (auto at = list.find(word); at != std::string_view::npos && !word.empty(); at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return !word.contains(' ');
  }
  return false;
}

bool isSchedulersKey(std::string_view key) {
  return key.starts_with("volcano.sh/") || key.starts_with("scheduling.volcano.sh/") ||
         key.starts_with(keys::yunikornPrefix);
}

class Renamer {
 public:
  void renameAll(Scenario& scenario) {
    rename<Dialect::Compact>(scenario.nodes);
    rename<Dialect::Compact>(scenario.queues);
    rename<Dialect::Compact>(scenario.jobs);
    rename<Dialect::Compact>(scenario.expectations);
    rename<Dialect::Kube>(scenario.priorityClasses);
    rename<Dialect::Kube>(scenario.groups);
    rename<Dialect::Kube>(scenario.pods);
    rename<Dialect::Kube>(scenario.quotas);
    rename<Dialect::Kube>(scenario.budgets);
    for (PriorityClass& priorityClass : scenario.priorityClasses) renameAnnotations(priorityClass.annotations);
    for (PodGroup& group : scenario.groups) renameAnnotations(group.annotations);
    std::shared_ptr<const PodTemplate> last;
    std::shared_ptr<PodTemplate> renamed;
    for (Pod& pod : scenario.pods) {
      if (std::exchange(last, pod.form) != pod.form) {
        rename<Dialect::Kube>(*(renamed = std::make_shared<PodTemplate>(*pod.form)));
        renameAnnotations(renamed->annotations);
      }
      pod.form = renamed;
    }
    const Scheduler& scheduler = schedulerNamed(scenario.scheduler);
    for (Policy& policy : scenario.policies) {
      const Tree document = scheduler.renamedPolicy(policy, std::ref(aliases));
      if (!policy.preset.empty() && document == scheduler.policyDocument(scheduler.outline(policy))) continue;
      const Time at = policy.at;
      (policy = policyFromText(scheduler, toYaml(document, YamlStyle::Block))).at = at;
    }
  }

  Aliases aliases;

 private:
  template <Dialect D, class T>
  struct Visitor {
    Renamer& renamer;
    T& target;

    template <class Member, class Owner>
    void operator()(std::string_view key, Member Owner::* member, const FieldSpec& spec = {}) {
      if constexpr (std::is_same_v<Member, Labels>) {
        if (key == "annotations") return renamer.renameAnnotations(target.*member);
      }
      if (spec.oneOf.empty() && !listed(wordFields, key) && key != "variants") renamer.rename<D>(target.*member);
    }
  };

  std::string name(const std::string& text) {
    const bool isRoleLabel = std::ranges::count(workloadKinds, text, &WorkloadKind::roleLabel) > 0;
    return isRoleLabel || listed(keptKeys, text) || isSchedulersKey(text) ? text : aliases(text);
  }

  template <Dialect D, class T>
  void rename(T& value) {
    if constexpr (std::is_same_v<T, std::string>) {
      value = name(value);
    } else if constexpr (std::is_same_v<T, Labels>) {
      for (const auto& [key, text] : std::exchange(value, {}))
        value[name(key)] =
            isSchedulersKey(key) && listed(settingKeys, key.substr(key.find('/') + 1)) ? text : name(text);
    } else if constexpr (std::is_same_v<T, Counts>) {
      for (const auto& [key, count] : std::exchange(value, {})) value[name(key)] = count;
    } else if constexpr (isOptional<T>) {
      if (value) rename<D>(*value);
    } else if constexpr (isVector<T>) {
      for (auto& item : value) rename<D>(item);
    } else if constexpr (requires { sizeof(FormOf<D, T>); }) {
      Visitor<dialectOf<D, T>, T> visitor{*this, value};
      FormOf<D, T>::fields(visitor);
    }
  }

  void renameAnnotations(Labels& annotations) {
    for (auto& [key, value] : std::exchange(annotations, {})) {
      const std::string_view last = std::string_view(key).substr(key.find('/') + 1);
      if (listed(settingKeys, last)) annotations[key] = value;
      if (listed(nameKeys, last)) annotations[key] = name(value);
      if (last == "task-groups" || last == "user.info") annotations[key] = renamedJson(value);
    }
  }

  void renameTree(Tree& tree) {
    if (listed(wordFields, tree.key)) return;
    if (tree.kind == Tree::Kind::Text) tree.text = name(tree.text);
    std::erase_if(tree.children, [](const Tree& child) { return child.key == "annotations"; });
    for (Tree& child : tree.children) {
      if (listed("labels nodeSelector matchLabels", tree.key)) {
        child.text = name(child.text);
        child.key = name(child.key);
      } else {
        renameTree(child);
      }
    }
  }

  std::string renamedJson(const std::string& text) {
    Tree tree;
    try {
      readYaml(text, {}, {.document = [&](Value document) { tree = Tree::of(document); }});
    } catch (const InputError&) {
      return "[";  // as unreadable as it was
    }
    renameTree(tree);
    return toJsonLine(tree);
  }
};

void dropProse(Scenario& scenario) {
  scenario.title = scenario.about = "";
  scenario.lesson.clear();
  scenario.otherPolicies.clear();
  std::erase_if(scenario.expectations, [](const Expectation& expectation) { return !expectation.says.empty(); });
  // The others quote the input.
  std::erase_if(scenario.notes, [](const Note& note) { return note.kind != "not-modelled" && note.kind != "assumed"; });
  for (Note& note : scenario.notes) note.object.erase(std::min(note.object.find(' '), note.object.size()));
}

}  // namespace

Scenario anonymized(Scenario scenario) {
  dropProse(scenario);
  Renamer renamer;
  renamer.renameAll(scenario);
  renamer.aliases.assign();
  renamer.renameAll(scenario);
  for (Job& job : scenario.jobs) {
    if (!job.refused.empty()) job.refused = "A field of its manifest is not valid.";
  }
  return scenario;
}

}  // namespace fairground
