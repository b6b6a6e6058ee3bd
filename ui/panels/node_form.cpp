#include "ui/panels/node_form.h"

#include "core/yaml/resource_text.h"
#include "ui/panels/timed_form.h"

namespace fairground::ui {

void NodesPanel::draw(View& view) {
  const auto scenario = view.bench.scenario();
  const Names& names = names_.get(view.bench.revision(), [&] { return namesOf(scenario->nodes); });
  if (std::ranges::count(names, view.chosenNodes) == 0) view.chosenNodes = names.empty() ? "" : names.front();
  drawEditMoment(view);
  list("nodes", names.size(), [&](std::size_t i) {
    const Node& node = *entryAt(scenario->nodes, names[i], view.editMoment());
    const std::string aside =
        std::format("{} × {}", node.removed ? 0 : node.count.value_or(1), formatResources(node.size));
    if (row(names[i], {.chosen = names[i] == view.chosenNodes, .aside = aside})) view.chosenNodes = names[i];
  });
  const Node* node = entryAt(scenario->nodes, view.chosenNodes, view.editMoment());
  if (std::exchange(shown_, view.chosenNodes) != view.chosenNodes) form_.reset();
  if (button("Add nodes", {.look = Look::Plain, .icon = icon::plus, .height = 24})) {
    form_.attempt([&] {
      const Node added{
          {.name = freshName(names, "node", true), .at = view.editMoment()}, 1, parseResources("8 GPU, 32 CPU, 256Gi")};
      view.bench.edit([&](Scenario& edited) { edited.nodes.push_back(added); });
      view.chosenNodes = added.name;
    });
  }
  if (node == nullptr) return form_.showComplaint();
  alignRight(24);
  if (iconButton("Remove nodes", icon::trash2)) {
    form_.attempt([&] {
      view.bench.edit([&](Scenario& edited) {
        if (view.editMoment() > entryAt(edited.nodes, node->name, Time(0))->at) {
          setFrom(edited.nodes, node->name, view.editMoment(), &Node::removed, true);
        } else {
          std::erase_if(edited.nodes, [&](const Node& entry) { return entry.name == node->name; });
        }
      });
    });
  }
  form_.showComplaint();
  ImGui::PushID(static_cast<int>(std::ranges::find(names, node->name) - names.begin()));
  drawFields(view, *scenario, *node);
  ImGui::PopID();
}

void NodesPanel::drawFields(View& view, const Scenario& scenario, const Node& node) {
  const TimedForm<Node> timed(view, form_, &Scenario::nodes, node.name);
  form_.text("Name", node.name, {.tip = "With a count, the nodes are called name-0, name-1 and so on."},
             [&](const std::string& name) {
               if (name != node.name) checkNewName(namesOf(scenario.nodes), name);
               const auto rename = [&](Scenario& edited) {
                 for (Node& entry : edited.nodes) entry.name = entry.name == node.name ? name : entry.name;
               };
               view.bench.edit(rename, form_.gesture());
               shown_ = view.chosenNodes = name;
             });
  form_.number("How many", node.count, 0, {.empty = "one", .tip = "How many nodes of this size there are."},
               timed.set(&Node::count));
  form_.resources("Each node", node.size,
                  {.empty = "nothing", .tip = "What each can give to pods, such as 8 GPU, 32 CPU, 256Gi."},
                  timed.set(&Node::size));
  form_.flag("Cordoned", node.cordoned,
             {.tip = "A cordoned node takes no new pods, but still counts towards the cluster."},
             timed.set(&Node::cordoned));
  timed.drawChanges(scenario);
}

}  // namespace fairground::ui
