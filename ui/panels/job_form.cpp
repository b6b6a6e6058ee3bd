#include "ui/panels/job_form.h"

#include <format>

#include "core/model/text.h"
#include "core/model/well_known.h"
#include "ui/edits.h"

namespace fairground::ui {
namespace {

using JobChange = std::function<void(Job&)>;
using ApplyToJob = std::function<void(const JobChange&)>;

// Those that can take a job: the leaves.
Names queuesForJobs(const View& view) {
  const Scenario& scenario = *view.world().scenario;
  Names names = namesOf(scenario.queues);
  std::ranges::move(policyLeavesOf(view.world()), std::back_inserter(names));
  if (std::ranges::count(names, "default") == 0) names.emplace_back("default");
  Names parents{"root"};
  for (const Queue& queue : scenario.queues) parents.push_back(queue.parent);
  std::ranges::sort(parents);
  std::erase_if(names, [&](const std::string& name) { return std::ranges::binary_search(parents, name); });
  return names;
}

// A role from a manifest has its requests in its containers.
Resources requestsOf(const Job& job, const Role& role) {
  Resources requests = role.spec.containers.empty() ? job.requests : role.spec.containers.front().requests;
  for (const auto& [name, amount] : role.requests) requests[name] = amount;
  return requests;
}

void setRequests(Job& job, Role& role, const Resources& requests) {
  for (Role& other : job.roles) {
    if (other.spec.containers.empty()) other.requests = requestsOf(job, other);
  }
  job.requests.clear();
  role.requests = requests;
  if (!role.spec.containers.empty()) role.spec.containers.front().requests.clear();
}

void addRole(Job& job) {
  if (job.roles.empty()) {
    job.roles.push_back({.pods = job.pods, .labels = job.labels, .spec = std::exchange(job.spec, {})});
    job.pods = Job{}.pods;
  }
  job.roles.push_back({.name = freshName(namesOf(job.roles), "role", false)});
}

bool mayBeEvicted(const Job& job) {
  const auto marked = [](const Labels& labels) { return parseFlag(valueOf(labels, keys::preemptable)) == false; };
  const auto isProtected = [&](const Role& role) {
    return role.preemptable == false || marked(role.annotations) || marked(role.labels);
  };
  return job.preemptable.value_or(!marked(job.annotations) && !marked(job.labels) &&
                                  std::ranges::none_of(job.roles, isProtected));
}

void setMayBeEvicted(Job& job, bool may) {
  job.preemptable.reset();
  for (Role& role : job.roles) role.preemptable.reset();
  if (mayBeEvicted(job) != may) job.preemptable = may;
}

void drawRole(Form& form, const Job& job, std::size_t index, const ApplyToJob& apply) {
  const Role& role = job.roles[index];
  const auto change = [&](const auto& edit) { apply([&](Job& edited) { edit(edited.roles[index]); }); };
  ImGui::PushID(static_cast<int>(index));
  ImGui::Separator();
  form.text("Role", role.name, {.tip = "Its pods are called job-role-0, job-role-1 and so on."},
            [&](const std::string& name) { change([&](Role& edited) { edited.name = name; }); });
  form.number("Pods", role.pods, 0, {.tip = "How many pods have this role."},
              [&](std::optional<int> pods) { change([&](Role& edited) { edited.pods = pods.value_or(1); }); });
  form.number("Role minimum", role.min, 0,
              {.empty = "all", .tip = "It binds only if the job needs at least the sum of these at once."},
              [&](std::optional<int> min) { change([&](Role& edited) { edited.min = min; }); });
  form.resources("Each pod", requestsOf(job, role),
                 {.empty = "nothing", .tip = "What each pod requests, such as 1 GPU, 2 CPU, 8Gi."},
                 [&](const Resources& requests) {
                   apply([&](Job& edited) { setRequests(edited, edited.roles[index], requests); });
                 });
  if (job.roles.size() > 1 && button("Remove role", {.look = Look::Plain, .icon = icon::trash2, .height = 24})) {
    form.reset();
    form.attempt([&] {
      apply([&](Job& edited) { edited.roles.erase(edited.roles.begin() + static_cast<std::ptrdiff_t>(index)); });
    });
  }
  ImGui::PopID();
}

// The fields that a new job and an existing one share.
void drawJobFields(Form& form, const View& view, const Job& job, const ApplyToJob& apply) {
  const auto set = [&]<class Member>(Member Job::* member) {
    return [&apply, member](const Member& value) { apply([&](Job& edited) { edited.*member = value; }); };
  };
  const Operator by = job.behaviour().by;
  form.choice("Queue", job.queue, queuesForJobs(view), {.tip = "The queue that it is submitted to."}, set(&Job::queue));
  if (job.roles.empty()) {
    form.number("Pods", job.pods, 0, {.tip = "How many pods it has."},
                [&](std::optional<int> pods) { set (&Job::pods)(pods.value_or(1)); });
  }
  form.number(
      "Needs at once", job.min, 0,
      {.empty = by == Operator::Kubernetes || by == Operator::Spark ? "1" : "all", .tip = view.words().aboutGangs},
      set(&Job::min));
  if (job.roles.empty()) {
    form.resources("Each pod", job.requests,
                   {.empty = "nothing", .tip = "What each pod requests, such as 1 GPU, 2 CPU, 8Gi."},
                   set(&Job::requests));
  }
  form.number("Priority", job.priority, std::numeric_limits<int>::min(),
              {.empty = job.priorityClass.empty() ? std::string_view("0") : job.priorityClass,
               .tip = "Higher goes first within its queue."},
              [&](std::optional<int> priority) {
                apply([&](Job& edited) {
                  edited.priority = priority;
                  edited.priorityClass.clear();
                });
              });
  form.duration("Runs for", job.duration, {.empty = "ever", .tip = "How long each pod runs, such as 90s or 10m."},
                set(&Job::duration));
  form.flag("May be evicted", mayBeEvicted(job), {.tip = view.words().aboutShielding},
            [&](bool may) { apply([&](Job& edited) { setMayBeEvicted(edited, may); }); });
  form.flag("May evict others", job.preempts, {.tip = "Off is preemptionPolicy: Never. It keeps its priority."},
            set(&Job::preempts));
  for (std::size_t i = 0; i < job.roles.size(); ++i) drawRole(form, job, i, apply);
  if (button(
          "Add a role",
          {.look = Look::Plain, .icon = icon::plus, .tip = "For pods of different sizes in one job.", .height = 24})) {
    form.reset();
    form.attempt([&] { apply(addRole); });
  }
}

}  // namespace

void SubmitForm::drawFields(View& view) {
  const auto scenario = view.bench.scenario();
  const Names queues = queuesForJobs(view);
  const auto offered = [&](const std::string& name) { return std::ranges::count(queues, name) > 0; };
  if (!queueChosen_ || !offered(draft_.queue))
    draft_.queue = offered(view.chosenQueue) ? view.chosenQueue : queues.empty() ? "default" : queues.front();
  heading("Submit a job", 6);
  form_.showComplaint();
  const std::string& fresh =
      freshName_.get(view.bench.revision(), [&] { return freshName(namesOf(scenario->jobs), "job", false); });
  form_.text("Name", draft_.name, {.empty = fresh, .tip = "The job's name."},
             [&](const std::string& name) { draft_.name = name; });
  const Job shown = draft_;
  drawJobFields(form_, view, shown, [&](const JobChange& change) { change(draft_); });
  queueChosen_ = queueChosen_ || draft_.queue != shown.queue;
  const std::string now = std::format("now, {}", formatClock(view.player().now()));
  form_.duration("Arrives", at_, {.empty = now, .tip = "When it is submitted. By default, at the cursor."},
                 [&](std::optional<Time> at) { at_ = at; });
}

void SubmitForm::drawButton(View& view) {
  const Button face{.look = Look::Primary,
                    .caption = at_ ? "Submit" : "Submit now",
                    .enabled = !form_.faulty(),
                    .width = ImGui::GetContentRegionAvail().x,
                    .height = buttonHeight};
  if (button("Submit", face)) form_.attempt([&] { submit(view); });
}

void SubmitForm::submit(View& view) {
  Job job = draft_;
  job.at = at_.value_or(view.player().now());
  view.bench.edit([&](Scenario& scenario) {
    if (job.name.empty()) job.name = freshName(namesOf(scenario.jobs), "job", false);
    checkNewName(namesOf(scenario.jobs), job.name);
    scenario.jobs.push_back(job);
  });
  view.player().seekSubmission(view.world().jobId(keyOf(job)), job.at);
  view.chosenJob = keyOf(job);
  draft_.name.clear();
  at_.reset();
  queueChosen_ = false;
}

void JobsPanel::draw(View& view) {
  const auto scenario = view.bench.scenario();
  const auto& jobs = scenario->jobs;
  if (jobs.empty()) {
    paragraph(scenario->pods.empty() ? "No jobs yet. Submit one under Queues."
                                     : "These jobs come from manifests. Edit them under Source.",
              muted());
    return;
  }
  auto chosen = std::ranges::find_if(
      jobs, [&](const Job& job) { return view.chosenJob.ends_with(job.name) && keyOf(job) == view.chosenJob; });
  if (chosen == jobs.end()) view.chosenJob = keyOf(*(chosen = jobs.begin()));
  list("jobs", jobs.size(),
       [&](std::size_t i) {
         const std::string aside = std::format("{} · {}", counted(jobs[i].podCount(), "pod"), formatClock(jobs[i].at));
         if (row(jobs[i].name, {.chosen = &jobs[i] == &*chosen,
                                .swatch = view.colourOf(view.world().queueId(jobs[i].queue)),
                                .aside = aside})) {
           view.chosenJob = keyOf(jobs[i]);
         }
       },
       {.reveal =
            shown_ != view.chosenJob ? std::optional(static_cast<std::size_t>(chosen - jobs.begin())) : std::nullopt});
  if (std::exchange(shown_, keyOf(*chosen)) != keyOf(*chosen)) form_.reset();
  gap(10);
  ImGui::PushID(static_cast<int>(chosen - jobs.begin()));
  drawFields(view, *chosen, static_cast<std::size_t>(chosen - jobs.begin()));
  ImGui::PopID();
}

void JobsPanel::drawFields(View& view, const Job& job, std::size_t index) {
  const ApplyToJob apply = [&](const JobChange& change) {
    view.bench.edit([&](Scenario& edited) { change(edited.jobs[index]); }, form_.gesture());
  };
  form_.text("Name", job.name, {.tip = "The job's name."}, [&](const std::string& name) {
    view.bench.edit([&](Scenario& edited) { renameJob(edited, index, name); }, form_.gesture());
    shown_ = view.chosenJob = job.space + "/" + name;
  });
  if (!job.kind.empty()) {
    paragraph(std::format("It has the controller of a {}.{}", job.kind,
                          job.created ? " It was captured, so its pods and its PodGroup stay as they were." : ""),
              muted(size::small));
  }
  drawJobFields(form_, view, job, apply);
  form_.duration("Arrives", job.at, {.empty = "0s", .tip = "When it is submitted."},
                 [&](std::optional<Time> at) { apply([&](Job& edited) { edited.at = at.value_or(Time(0)); }); });
  form_.duration("Deleted", job.deleteAt, {.empty = "never", .tip = "When somebody deletes it."},
                 [&](std::optional<Time> at) { apply([&](Job& edited) { edited.deleteAt = at; }); });
  form_.duration("Grace period", job.grace, {.empty = "30s", .tip = "How long an evicted pod keeps its room."},
                 [&](std::optional<Time> grace) { apply([&](Job& edited) { edited.grace = grace; }); });
  gap(8);
  const Time now = view.player().now();
  if (button("Delete now", {.tip = "Deletes the job at the cursor, as kubectl would.", .enabled = now > job.at})) {
    form_.attempt([&] { apply([&](Job& edited) { edited.deleteAt = now; }); });
  }
  ImGui::SameLine();
  if (button("Remove", {.icon = icon::trash2, .tip = "Takes the job out of the scenario."})) {
    form_.attempt([&] { view.bench.edit([&](Scenario& edited) { removeJob(edited, index); }); });
  }
  form_.showComplaint();
}

}  // namespace fairground::ui
