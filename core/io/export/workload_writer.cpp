// The inverse of the readers in core/io/import.
#include <format>

#include "core/io/export/exporter.h"
#include "core/kube/requests.h"
#include "core/model/text.h"

namespace fairground {
namespace {

class WorkloadWriter {
 public:
  WorkloadWriter(const Job& job, Exporter& exporter)
      : job_(job), roles_(job.allRoles()), kind_(job.behaviour()), exporter_(exporter), class_(job.priorityClass) {
    if (!job.priority && (job.preempts || !classReachesPods_)) return;
    const PriorityClass* named = exporter.admission.classNamed(job.priorityClass, job.at);
    class_ =
        exporter.classFor(class_, job.priority.value_or(named != nullptr ? named->value : 0), job.preempts, job.at);
  }

  std::vector<Tree> write() {
    const bool ownMinResources =
        kind_.by == Operator::Training || kind_.by == Operator::Mpi || kind_.by == Operator::Spark;
    lose(job_.minResources && !ownMinResources, "minResources");
    lose(job_.atOnce && kind_.name != "BatchJob", "atOnce");
    lose(job_.inOrder && kind_.name != "StatefulSet", "inOrder");
    switch (kind_.by) {
      case Operator::Volcano: return exporter_.scheduler.placesJobs() ? statefulSets() : std::vector{volcanoJob()};
      case Operator::Kubernetes: return {kubernetesWorkload(kind_, job_.name, roles_.front(), formOf(roles_.front()))};
      case Operator::Ray: return {rayWorkload()};
      case Operator::Spark: return {sparkApplication()};
      default: return {kubeflowJob()};
    }
  }

 private:
  void lose(bool lost, std::string_view field) {
    if (lost) exporter_.caveats.insert(std::format("The manifest of {} has no place for its {}.", job_.name, field));
  }

  static void put(Tree& map, std::string_view key, std::string_view text) {
    if (!text.empty()) map.set(key, Tree::ofText(text));
  }

  static void put(Tree& map, std::string_view key, std::optional<int> number) {
    if (number) map.set(key, Tree::ofInteger(*number));
  }

  Tree head(const WorkloadKind& kind, std::string name) const {
    NamespacedObject object = job_;
    object.name = std::move(name);
    Tree manifest = manifestOf(object, kind.apiVersion, kind.apiKind);
    for (const auto& [key, value] : job_.annotations) {
      if (key != keys::preemptable || kind.by != Operator::Volcano) annotate(manifest, key, value);
    }
    if (job_.deleteAt) annotate(manifest, keys::until, formatDuration(*job_.deleteAt));
    return manifest;
  }

  // The pod that the role makes, as a template would say it.
  PodTemplate formOf(const Role& role) {
    PodTemplate form = exporter_.admission.podOf(job_, role);
    const PodSpec written = specOf(job_, role);
    form.owners.clear();
    form.spec.containers = written.containers;
    form.spec.initContainers = written.initContainers;
    if (form.spec.priorityClass == job_.priorityClass && role.spec.priorityClass.empty() && classReachesPods_)
      form.spec.priorityClass = class_;
    exporter_.complete(form.spec, job_.at);
    form.spec.priority.reset();
    form.spec.preemptionPolicy.clear();
    if (exporter_.scheduler.placesJobs()) mark(role, form);
    return form;
  }

  void mark(const Role& role, PodTemplate& form) const {
    const ControllerInfo* controller = exporter_.controllerOf(job_);
    if (controller == nullptr) return;
    const std::vector<PodId>& slots = std::ranges::find(controller->crews, role.name, &Crew::name)->slots;
    if (!slots.empty()) exporter_.markAsApplication(slots.front(), form);
  }

  // Without what the controller adds by itself.
  Tree templateOf(PodTemplate form, std::string_view restartPolicy) const {
    if (kind_.by == Operator::Volcano && !exporter_.scheduler.placesJobs()) {
      std::erase_if(form.labels, [](const auto& label) {
        return label.first.starts_with("volcano.sh/job-") || label.first == keys::queueLabel;
      });
    }
    if (!exporter_.scheduler.placesJobs() || kind_.by != Operator::Volcano) {
      form.labels.erase(std::string(kind_.roleLabel));
      if (kind_.by != Operator::Kubernetes) form.annotations.erase(std::string(keys::role));
    }
    Tree written;
    writeTemplate(form, written);
    nameContainers(written);
    put(written.reach("spec"), "restartPolicy", restartPolicy);
    std::erase_if(written.children, [](const Tree& part) { return part.children.empty(); });
    return written;
  }

  static void putPolicy(Tree& owner, std::string_view action) {
    if (action.empty()) return;
    Tree& policy = owner.set("policies", {}).push({});
    put(policy, "event", "PodEvicted");
    put(policy, "action", action);
  }

  Tree volcanoJob() {
    Tree manifest = head(kind_, job_.name);
    // As a label it reaches the PodGroup, and does not override the templates.
    Labels labels = job_.labels;
    copyKey(job_.annotations, labels, keys::preemptable);
    if (job_.preemptable) labels[std::string(keys::preemptable)] = *job_.preemptable ? "true" : "false";
    if (!labels.empty()) manifest.reach("metadata").set("labels", writeValue<Dialect::Kube>(labels));
    Tree& spec = manifest.reach("spec");
    put(spec, "queue", job_.queue);
    put(spec, "minAvailable", job_.min);
    put(spec, "priorityClassName", class_);
    if (job_.maxRetry != Job{}.maxRetry) put(spec, "maxRetry", job_.maxRetry);
    putPolicy(spec, job_.onEviction);
    Tree& tasks = spec.set("tasks", {});
    for (const Role& role : roles_) {
      Tree& task = tasks.push({});
      writeFields<Dialect::Kube>(role, task, Role{.name = "", .pods = -1});
      putPolicy(task, role.onEviction);
      PodTemplate form = formOf(role);
      if (!role.priority && role.spec.priorityClass.empty() && form.spec.priorityClass == class_)
        form.spec.priorityClass.clear();
      task.set("template", templateOf(std::move(form), "Never"));
    }
    return manifest;
  }

  // Without Volcano's controller, these name their pods and make them again as it would.
  std::vector<Tree> statefulSets() {
    std::vector<Tree> sets;
    for (const Role& role : roles_) {
      lose(!role.onEviction.empty() || !job_.onEviction.empty(), "onEviction");
      lose(!role.after.empty(), "after");
      if (role.pods > 0)
        sets.push_back(
            kubernetesWorkload(*findWorkloadKind("StatefulSet"), job_.name + "-" + role.name, role, formOf(role)));
    }
    return sets;
  }

  Tree kubernetesWorkload(const WorkloadKind& kind, const std::string& name, const Role& role, PodTemplate form) {
    const bool own = &kind == &kind_;
    lose(own && roles_.size() > 1, "further roles");
    lose(own && (!role.onEviction.empty() || !job_.onEviction.empty()), "onEviction");
    Tree manifest = head(kind, name);
    if (own && job_.min) annotate(manifest, keys::minMember, std::to_string(*job_.min));
    if (job_.queue != "default" && !exporter_.scheduler.placesJobs())
      form.annotations[std::string(keys::queue)] = job_.queue;
    Tree& spec = manifest.reach("spec");
    if (kind.name == "BatchJob") {
      put(spec, "completions", role.pods);
      put(spec, "parallelism", job_.atOnce.value_or(role.pods));
      put(spec, "backoffLimit", job_.maxRetry - 1);
      spec.set("template", templateOf(std::move(form), "Never"));
      return manifest;
    }
    put(spec, "replicas", role.pods);
    if (kind.name == "StatefulSet") {
      put(spec, "serviceName", name);
      put(spec, "podManagementPolicy", job_.inOrder ? "OrderedReady" : "Parallel");
    }
    const auto& [key, value] = *form.labels.insert_or_assign("fairground/workload", name).first;
    spec.reach("selector.matchLabels").set(key, Tree::ofText(value));
    spec.set("template", templateOf(std::move(form), ""));
    return manifest;
  }

  Tree kubeflowJob() {
    Tree manifest = head(kind_, job_.name);
    Tree& spec = manifest.reach("spec");
    Tree& policy = spec.reach("runPolicy.schedulingPolicy");
    put(policy, "queue", job_.queue);
    put(policy, "minAvailable", job_.min);
    put(policy, "priorityClass", class_);
    if (job_.minResources) policy.set("minResources", writeValue<Dialect::Kube>(*job_.minResources));
    for (const Role& role : roles_) {
      if (role.name == "launcher" && !role.after.empty()) put(spec, "launcherCreationPolicy", "WaitForWorkersReady");
      std::string type = role.name == "ps" ? "PS" : role.name;
      type.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(type.front())));
      Tree& replicas = spec.reach(replicaSpecsKey(kind_)).set(type, {});
      put(replicas, "replicas", role.pods);
      Tree& pod = replicas.set("template", templateOf(formOf(role), ""));
      // The operator finds the container by this name.
      if (kind_.apiKind != "MPIJob")
        pod.reach("spec.containers").children.front().children.front().text =
            kind_.name == "TFJob" ? "tensorflow" : "pytorch";
    }
    return manifest;
  }

  Tree rayWorkload() {
    Tree manifest = head(kind_, job_.name);
    Tree labels;
    put(labels, keys::queueLabel, job_.queue);
    put(labels, "ray.io/priority-class-name", class_);
    if (roles_.front().annotations.contains(keys::taskGroups)) put(labels, "ray.io/gang-scheduling-enabled", "true");
    manifest.reach("metadata").set("labels", std::move(labels));
    Tree cluster;
    if (job_.min) cluster.set("enableInTreeAutoscaling", Tree::ofFlag(true));
    Tree& spec = manifest.reach("spec");
    for (const Role& role : roles_) {
      Tree pod = templateOf(formOf(role), role.name == raySubmitter ? "Never" : "");
      if (role.name == raySubmitter) {
        spec.set("submitterPodTemplate", std::move(pod));
      } else if (&role == &roles_.front()) {
        cluster.reach("headGroupSpec").set("template", std::move(pod));
      } else {
        Tree& group = cluster.reach("workerGroupSpecs").push({});
        put(group, "groupName", role.name);
        put(group, "replicas", role.pods);
        put(group, "minReplicas", role.min.value_or(role.pods));
        put(group, "maxReplicas", role.pods);
        group.set("template", std::move(pod));
      }
    }
    if (kind_.name == "RayCluster") {
      spec.children = std::move(cluster.children);
      return manifest;
    }
    if (spec["submitterPodTemplate"].kind == Tree::Kind::Null) put(spec, "submissionMode", "HTTPMode");
    put(spec, "entrypoint", "sleep infinity");
    spec.set("rayClusterSpec", std::move(cluster));
    return manifest;
  }

  Tree sparkApplication() {
    constexpr Amount mebibyte = Amount{1} << 20U;
    Tree manifest = head(kind_, job_.name);
    Tree& spec = manifest.reach("spec");
    put(spec, "type", "Scala");
    put(spec, "sparkVersion", "4.0.0");
    put(spec, "mainApplicationFile", "local:///application.jar");
    put(spec, "mode", roles_.front().name == "driver" ? "cluster" : "client");
    const std::string& scheduler = roles_.front().spec.schedulerName;
    if (scheduler != "default-scheduler")
      put(spec, "batchScheduler", scheduler.empty() ? exporter_.scenario.scheduler : scheduler);
    Tree& options = spec.reach("batchSchedulerOptions");
    put(options, "queue", job_.queue == "default" ? "" : job_.queue);
    put(options, "priorityClassName", class_);
    if (job_.minResources) options.set("resources", writeValue<Dialect::Kube>(*job_.minResources));
    if (roles_.front().onEviction == "RestartJob") {
      put(spec.reach("restartPolicy"), "type", "OnFailure");
      put(spec.reach("restartPolicy"), "onFailureRetries", job_.maxRetry - 1);
    }
    for (const Role& role : roles_) {
      PodTemplate form = formOf(role);
      const Resources request = form.spec.containers.front().requests;
      Tree& side = spec.reach(role.name == "driver" ? "driver" : "executor");
      if (role.name != "driver") put(side, "instances", role.pods);
      put(side, "coreRequest", formatQuantity("cpu", amountOf(request, "cpu")));
      put(side, "memory", std::format("{}m", amountOf(request, "memory") / mebibyte));
      put(side, "memoryOverhead", "0m");
      side.set("template", templateOf(std::move(form), ""));
    }
    return manifest;
  }

  const Job& job_;
  std::vector<Role> roles_;
  const WorkloadKind& kind_;
  Exporter& exporter_;
  std::string class_;  // of its PodGroup
  bool classReachesPods_ = kind_.by == Operator::Volcano || kind_.by == Operator::Kubernetes;
};

}  // namespace

std::vector<Tree> workloadManifests(const Job& job, Exporter& exporter) {
  return WorkloadWriter(job, exporter).write();
}

}  // namespace fairground
