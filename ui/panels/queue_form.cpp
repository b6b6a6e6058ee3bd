#include "ui/panels/queue_form.h"

#include "core/io/export/export.h"
#include "ui/panels/panels.h"
#include "ui/panels/timed_form.h"

namespace fairground::ui {
namespace {

struct TreeRow {
  std::string name;
  int depth = 0;
};

// Each queue after its parent, as they stand at a moment.
std::vector<TreeRow> treeOf(const Scenario& scenario, Time moment) {
  std::map<std::string_view, const Queue*> inForce;
  for (const Queue& queue : scenario.queues) {
    const Queue*& known = inForce[queue.name];
    if (known == nullptr || (queue.at <= moment ? known->at > moment || queue.at > known->at : queue.at < known->at))
      known = &queue;
  }
  std::map<std::string_view, Names> children;
  for (const std::string& name : namesOf(scenario.queues)) {
    const std::string& parent = inForce[name]->parent;
    if (name != "root")
      children[inForce.contains(parent) && parent != "root" ? std::string_view(parent) : ""].push_back(name);
  }
  std::vector<TreeRow> rows;
  const std::function<void(std::string_view, int)> descend = [&](std::string_view parent, int depth) {
    for (const std::string& name : children[parent]) {
      rows.push_back({.name = name, .depth = depth});
      descend(name, depth + 1);
    }
  };
  descend("", 0);
  return rows;
}

// Any queue but itself and those below it.
Names possibleParents(const std::vector<TreeRow>& tree, const std::string& name) {
  Names parents{"root"};
  std::optional<int> skipBelow;
  for (const TreeRow& entry : tree) {
    if (skipBelow && entry.depth > *skipBelow) continue;
    skipBelow = entry.name == name ? std::optional(entry.depth) : std::nullopt;
    if (!skipBelow) parents.push_back(entry.name);
  }
  return parents;
}

}  // namespace

void QueuesPanel::draw(View& view) {
  const auto scenario = view.bench.scenario();
  const std::vector<TreeRow> tree = treeOf(*scenario, view.editMoment());
  if (std::ranges::count(tree, view.chosenQueue, &TreeRow::name) == 0)
    view.chosenQueue = tree.empty() ? "" : tree.front().name;
  drawEditMoment(view);
  list("queues", tree.size(), [&](std::size_t i) {
    const Row look{.chosen = tree[i].name == view.chosenQueue,
                   .swatch = view.colourOf(view.world().queueId(tree[i].name)),
                   .indent = 14.F * static_cast<float>(std::min(tree[i].depth, 8))};
    if (row(tree[i].name, look)) view.chosenQueue = tree[i].name;
  });
  drawPolicyQueues(view);
  const Queue* queue = entryAt(scenario->queues, view.chosenQueue, view.editMoment());
  if (std::exchange(shown_, view.chosenQueue) != view.chosenQueue) form_.reset();
  if (button("Add queue", {.look = Look::Plain, .icon = icon::plus, .height = 24})) {
    form_.attempt([&] {
      const std::string name = freshName(namesOf(scenario->queues), "team", true);
      view.bench.edit([&](Scenario& edited) { edited.queues.push_back({{.name = name, .at = view.editMoment()}}); });
      view.chosenQueue = name;
    });
  }
  if (queue != nullptr) {
    alignRight(24);
    if (iconButton("Remove queue", icon::trash2)) {
      form_.attempt([&] { view.bench.edit([&](Scenario& edited) { removeQueue(edited, queue->name); }); });
    }
    form_.showComplaint();
    ImGui::PushID(static_cast<int>(entryAt(scenario->queues, queue->name, Time(0)) - scenario->queues.data()));
    drawFields(view, *scenario, *queue);
    ImGui::PopID();
  }
}

// Queues that only the policy has can be copied into the scenario, where the form reaches them.
void QueuesPanel::drawPolicyQueues(View& view) {
  const auto world = view.player().run().sharedWorld();
  if (std::exchange(restatedFor_, world) != world) {
    Scenario restated{.queues = world->scenario->queues};
    view.player().scheduler().restateQueues(*world, restated);
    restated_ = std::move(restated.queues);
  }
  const auto added = restated_ | std::views::drop(world->scenario->queues.size());
  if (std::ranges::all_of(added, [](const Queue& queue) { return queue.name == "default"; })) return;
  paragraph("The policy defines queues of its own.", muted(size::small));
  if (button("Edit them here",
             {.tip = "Lists them in the scenario, whose settings then take the place of the policy's."}))
    form_.attempt([&] { view.bench.edit([&](Scenario& edited) { edited.queues = restated_; }); });
}

void QueuesPanel::drawFields(View& view, const Scenario& scenario, const Queue& queue) {
  const TimedForm<Queue> timed(view, form_, &Scenario::queues, queue.name);
  const Scheduler& scheduler = view.player().scheduler();
  const auto heeded = scheduler.queueFields(policyAt(scenario, view.editMoment()));
  form_.text("Name", queue.name, {.tip = "The queue's name."}, [&](const std::string& name) {
    view.bench.edit([&](Scenario& edited) { renameQueue(edited, queue.name, name); }, form_.gesture());
    shown_ = view.chosenQueue = name;
  });
  // Fields that the policy reads come first. The rest are folded away, as are rare ones until they are set.
  for (const Setting& setting : scheduler.queueSettings()) {
    const std::string_view key = setting.key;
    const FieldNotes notes{.empty = setting.unset, .tip = setting.about, .inert = std::ranges::count(heeded, key) == 0};
    const bool rare = (key == "priority" && queue.priority == 0) || (key == "state" && queue.state == "Open") ||
                      (key == "maxApplications" && queue.maxApplications == 0);
    if (!expanded_ && (rare || notes.inert)) continue;
    const std::string title(setting.title);
    const auto amounts = [&](Resources Queue::* member) {
      form_.resources(title.c_str(), queue.*member, notes, timed.set(member));
    };
    const auto number = [&](int Queue::* member, int least, int unset) {
      const bool blank = !notes.empty.empty() && queue.*member == unset;
      form_.number(title.c_str(), blank ? std::nullopt : std::optional(queue.*member), least, notes,
                   [&](std::optional<int> value) { timed.set(member)(value.value_or(unset)); });
    };
    if (key == "parent") {
      form_.choice(title.c_str(), queue.parent.empty() ? "root" : queue.parent,
                   possibleParents(treeOf(scenario, view.editMoment()), queue.name), notes,
                   [&](const std::string& parent) { timed.set (&Queue::parent)(parent == "root" ? "" : parent); });
    }
    if (key == "weight") number(&Queue::weight, 1, 1);
    if (key == "priority") number(&Queue::priority, std::numeric_limits<int>::min(), 0);
    if (key == "maxApplications") number(&Queue::maxApplications, 0, 0);
    if (key == "guarantee") amounts(&Queue::guarantee);
    if (key == "deserved") amounts(&Queue::deserved);
    if (key == "capability") amounts(&Queue::capability);
    if (key == "reclaimable") form_.flag(title.c_str(), queue.reclaimable, notes, timed.set(&Queue::reclaimable));
    if (key == "state")
      form_.flag(title.c_str(), queue.state == "Open", notes,
                 [&](bool open) { timed.set (&Queue::state)(open ? "Open" : "Closed"); });
  }
  for (const Setting& property : scheduler.queueProperties()) {
    if (!expanded_ && !queue.properties.contains(property.key)) continue;
    form_.setting(property, valueOf(queue.properties, property.key), [&](const std::string& value) {
      Labels changed = queue.properties;
      changed[std::string(property.key)] = value;
      if (value.empty()) changed.erase(std::string(property.key));
      timed.set (&Queue::properties)(changed);
    });
  }
  if (button("More settings",
             {.look = Look::Plain, .caption = expanded_ ? "Fewer settings" : "More settings", .height = 24}))
    expanded_ = !expanded_;
  ImGui::SameLine();
  drawCopyButton(view, "Copy queue", [&] { return exportQueue(view.world(), queue.name, view.editMoment()); });
  timed.drawChanges(scenario);
}

}  // namespace fairground::ui
