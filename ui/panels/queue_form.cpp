#include "ui/panels/queue_form.h"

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

void QueuesPanel::drawFields(View& view, const Scenario& scenario, const Queue& queue) {
  const TimedForm<Queue> timed(view, form_, &Scenario::queues, queue.name);
  const auto heeded = view.player().scheduler().queueFields(policyAt(scenario, view.editMoment()));
  // Fields that the policy reads come first. The rest are folded away.
  const auto field = [&](bool main, std::string_view key, FieldNotes notes, const auto& draw) {
    notes.inert = std::ranges::count(heeded, key) == 0;
    if (expanded_ || (main && !notes.inert)) draw(notes);
  };
  form_.text("Name", queue.name, {.tip = "The queue's name."}, [&](const std::string& name) {
    view.bench.edit([&](Scenario& edited) { renameQueue(edited, queue.name, name); }, form_.gesture());
    shown_ = view.chosenQueue = name;
  });
  field(true, "parent", {.tip = "The queue that it is nested in."}, [&](const FieldNotes& notes) {
    form_.choice("Parent", queue.parent.empty() ? "root" : queue.parent,
                 possibleParents(treeOf(scenario, view.editMoment()), queue.name), notes,
                 [&](const std::string& parent) { timed.set (&Queue::parent)(parent == "root" ? "" : parent); });
  });
  field(true, "weight", {.tip = "Its part of the cluster, against the other queues' weights."},
        [&](const FieldNotes& notes) {
          form_.number("Weight", queue.weight, 1, notes,
                       [&](std::optional<int> weight) { timed.set (&Queue::weight)(weight.value_or(1)); });
        });
  field(true, "guarantee", {.empty = "none", .tip = "Held back for this queue, even while it is idle."},
        [&](const FieldNotes& notes) {
          form_.resources("Guarantee", queue.guarantee, notes, timed.set(&Queue::guarantee));
        });
  field(true, "deserved",
        {.empty = "nothing", .tip = "What it may take back by reclaim. What it uses beyond this is borrowed."},
        [&](const FieldNotes& notes) {
          form_.resources("Deserved", queue.deserved, notes, timed.set(&Queue::deserved));
        });
  field(true, "capability", {.empty = "no limit", .tip = "What it can never go above."}, [&](const FieldNotes& notes) {
    form_.resources("Capability", queue.capability, notes, timed.set(&Queue::capability));
  });
  field(true, "reclaimable", {.tip = "Whether other queues may evict its pods."}, [&](const FieldNotes& notes) {
    form_.flag("Reclaimable", queue.reclaimable, notes, timed.set(&Queue::reclaimable));
  });
  field(queue.priority != 0, "priority", {.tip = "Higher goes first, whatever the shares."},
        [&](const FieldNotes& notes) {
          form_.number("Queue priority", queue.priority, 0, notes,
                       [&](std::optional<int> priority) { timed.set (&Queue::priority)(priority.value_or(0)); });
        });
  field(queue.state != "Open", "state", {.tip = "A closed queue starts nothing new."}, [&](const FieldNotes& notes) {
    form_.flag("Open", queue.state == "Open", notes,
               [&](bool open) { timed.set (&Queue::state)(open ? "Open" : "Closed"); });
  });
  if (button("More settings",
             {.look = Look::Plain, .caption = expanded_ ? "Fewer settings" : "More settings", .height = 24}))
    expanded_ = !expanded_;
  timed.drawChanges(scenario);
}

}  // namespace fairground::ui
