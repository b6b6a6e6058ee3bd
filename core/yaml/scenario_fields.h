#pragma once

#include "core/yaml/kube_fields.h"

// The scenario format, version 1. The texts here become its JSON Schema.
namespace fairground {

inline constexpr int scenarioFormat = 1;
inline constexpr std::string_view evictionActions =
    "RestartJob RestartTask RestartPod AbortJob TerminateJob CompleteJob";

void timedFields(auto& field, std::string_view atMeans) {
  field("name", &Object::name, {.about = "Its name.", .required = true});
  field("at", &Object::at, {.about = atMeans});
  field("created", &Object::created, {.about = "Its creationTimestamp, where it came from a real cluster."});
}

inline constexpr std::string_view appearsOrChanges =
    "When it appears. A later entry of the same name changes the fields that it gives.";

template <>
struct Compact<Node> {
  static void fields(auto& field) {
    timedFields(field, appearsOrChanges);
    field("count", &Node::count, {.about = "Makes this many nodes, called name-0, name-1 and so on.", .least = 0});
    field("size", &Node::size, {.about = "Allocatable resources. Room for pods defaults to 110."});
    field("labels", &Node::labels, {.about = "Node labels."});
    field("taints", &Node::taints, {.about = "Taints, as in Kubernetes."});
    field("cordoned", &Node::cordoned, {.about = "Takes no new pods."});
    field("images", &Node::images, {.about = "Cached images, as in a Node's status."});
    field("removed", &Node::removed, {.about = "Leaves the cluster, with its pods."});
  }
};

template <>
struct Compact<Queue> {
  static void fields(auto& field) {
    timedFields(field, appearsOrChanges);
    field("parent", &Queue::parent, {.about = "Its parent queue, by default root."});
    field("weight", &Queue::weight, {.about = "Its part of the cluster under proportion.", .least = 0});
    field("guarantee", &Queue::guarantee, {.about = "Held back for it, even while it is idle."});
    field("deserved", &Queue::deserved, {.about = "What it may take back from others. YuniKorn's guaranteed."});
    field("capability", &Queue::capability, {.about = "What it can never exceed. YuniKorn's max."});
    field("priority", &Queue::priority, {.about = "Higher goes first, before shares are compared."});
    field("reclaimable", &Queue::reclaimable, {.about = "Whether other queues may evict its pods."});
    field("state", &Queue::state, {.about = "Only an Open queue starts jobs.", .oneOf = "Open Closed Closing Unknown"});
    field("affinity", &Queue::nodeGroups, {.about = "Node groups, as in a Queue's spec.affinity."});
    field("annotations", &Queue::annotations, {.about = "Such as volcano.sh/hierarchy."});
    field("maxApplications", &Queue::maxApplications,
          {.about = "How many jobs YuniKorn runs in it at once.", .least = 0});
    field("properties", &Queue::properties, {.about = "YuniKorn's queue properties, such as preemption.delay."});
    field("admission", &Queue::admission, {.about = "Whether Volcano's webhook checks it, as it does a manifest."});
    field("removed", &Queue::removed, {.about = "Deletes the queue."});
  }
};

// For the fields that a job and a role both have.
template <class T>
void podFields(auto& field) {
  field("pods", &T::pods, {.about = "How many pods.", .least = 0});
  field("min", &T::min, {.about = "How many must run at once. By default, all.", .least = 0});
  field("requests", &T::requests, {.about = "What each pod requests."});
  field("priority", &T::priority, {.about = "Higher goes first. By default 0."});
  field("preemptable", &T::preemptable, {.about = "Whether its pods may be evicted. By default they may."});
  field("duration", &T::duration, {.about = "How long each pod runs. By default, for ever."});
  field("onEviction", &T::onEviction,
        {.about = "The PodEvicted policy. By default the pod is made again.", .oneOf = evictionActions});
  field("labels", &T::labels, {.about = "Labels."});
  field("annotations", &T::annotations, {.about = "Annotations."});
  field("spec", &T::spec, {.about = "More of a Kubernetes pod spec, such as nodeSelector, affinity or tolerations."});
}

template <>
struct Compact<Role> {
  static void fields(auto& field) {
    field("name", &Role::name, {.about = "Its pods are called job-name-0, job-name-1 and so on.", .required = true});
    podFields<Role>(field);
    field("after", &Role::after, {.about = "The roles that must run before its pods are made."});
  }
};

template <>
struct Compact<Job> {
  static void fields(auto& field) {
    timedFields(field, "When it is submitted.");
    field("kind", &Job::kind,
          {.about = "Whose controller and admission it has. By default, a Volcano Job's controller and no admission.",
           .oneOf = workloadKindNames});
    field("namespace", &Job::space, {.about = "By default, default."});
    field("queue", &Job::queue, {.about = "By default, default."});
    podFields<Job>(field);
    field("priorityClass", &Job::priorityClass,
          {.about = "A PriorityClass among the manifests, in place of priority."});
    field("preempts", &Job::preempts, {.about = "Whether it may evict others. False is preemptionPolicy: Never."});
    field("grace", &Job::grace, {.about = "How long an evicted pod holds its room. By default 30s."});
    field("deleteAt", &Job::deleteAt, {.about = "When the job is deleted."});
    field("maxRetry", &Job::maxRetry, {.about = "The job fails at this many restarts.", .least = 1});
    field("minResources", &Job::minResources, {.about = "What its PodGroup books, in place of what its kind would."});
    field("atOnce", &Job::atOnce,
          {.about = "The most pods of a role that exist unfinished. A Job's parallelism.", .least = 0});
    field("inOrder", &Job::inOrder, {.about = "Whether each pod waits for the one before it to run."});
    field("refused", &Job::refused, {.about = "Why admission refuses its manifest, for a field that is not kept."});
    field("roles", &Job::roles,
          {.about = "Kinds of pod, in place of pods. What a role leaves out, it takes from the job."});
  }
};

template <>
struct Compact<Expectation> {
  static void fields(auto& field) {
    field("at", &Expectation::at, {.about = "After the cycle at this time. By default, at the end."});
    field("variants", &Expectation::variants,
          {.about = "Checks a run under these variants, in place of the scenario's."});
    field("job", &Expectation::job, {.about = "The job that it is about."});
    field("queue", &Expectation::queue, {.about = "The queue that it is about. With neither, the whole cluster."});
    field("running", &Expectation::running, {.about = "Pods that run.", .least = 0});
    field("waiting", &Expectation::waiting, {.about = "Pods that wait, made or not.", .least = 0});
    field("finished", &Expectation::finished, {.about = "Pods that have finished.", .least = 0});
    field("evictions", &Expectation::evictions, {.about = "Evictions so far.", .least = 0});
    field("phase", &Expectation::phase,
          {.about = "The job's phase.",
           .oneOf = "Pending Inqueue Accepted Running Unknown Completed Failed Rejected Deleted"});
    field("uses", &Expectation::uses, {.about = "What the running pods request."});
    field("says", &Expectation::says, {.about = "Words that the steps or messages of that cycle contain."});
    field("loop", &Expectation::loop, {.about = "The period of an eviction loop; 0s for none."});
  }
};

template <>
struct Compact<LessonPage> {
  static void fields(auto& field) {
    field("say", &LessonPage::say, {.about = "The page's text.", .prose = true, .required = true});
    field("at", &LessonPage::at, {.about = "The moment to show."});
    field("highlight", &LessonPage::highlight, {.about = "Queues and jobs to mark."});
    field("choices", &LessonPage::choices, {.about = "What the learner may predict."});
    field("answer", &LessonPage::answer, {.about = "The right choice, counted from 1.", .least = 1});
    field("then", &LessonPage::then, {.about = "What to say once they have chosen.", .prose = true});
    field("goal", &LessonPage::goal, {.about = "What the learner must make hold."});
    field("solution", &LessonPage::solution, {.about = "Settings that meet the goal."});
  }
};

template <>
struct Compact<Note> {
  static void fields(auto& field) {
    field("kind", &Note::kind, {.oneOf = "not-modelled ignored assumed warning"});
    field("object", &Note::object);
    field("field", &Note::field);
    field("message", &Note::message);
  }
};

// The sections that need nothing special. The reader and the writer add the rest.
template <>
struct Compact<Scenario> {
  static void fields(auto& field) {
    field("title", &Scenario::title, {.about = "A short name."});
    field("about", &Scenario::about, {.about = "What it shows.", .prose = true});
    field("scheduler", &Scenario::scheduler,
          {.about = "volcano or yunikorn. By default, the one whose policy is given."});
    field.custom("policy", "A preset's name, or the scheduler's own configuration.");
    field.custom("policyChanges", "Later configurations, each with \"at\" and \"policy\".");
    field("otherPolicies", &Scenario::otherPolicies,
          {.about = "By scheduler, the policy to use on switching to it.", .prose = true});
    field("variants", &Scenario::variants, {.about = "Behaviour that the release lacks."});
    field("seed", &Scenario::seed, {.about = "Breaks ties at random. With 0, the first by name wins.", .least = 0});
    field("ties", &Scenario::ties, {.about = "Single tie-breaks, as --outcomes prints them."});
    field("now", &Scenario::now, {.about = "Time 0, where that is later than every creationTimestamp."});
    field("nodes", &Scenario::nodes, {.about = "The cluster."});
    field("queues", &Scenario::queues, {.about = "Besides root and default, which always exist."});
    field("jobs", &Scenario::jobs, {.about = "The workload."});
    field.custom("manifests", "Kubernetes objects, for what has no short form.");
    field("notes", &Scenario::notes, {.about = "What an import could not keep."});
    field("lesson", &Scenario::lesson, {.about = "Pages that lead a learner through it."});
    field("expect", &Scenario::expectations, {.about = "What must hold. \"fairground run\" fails if it does not."});
  }
};

}  // namespace fairground
