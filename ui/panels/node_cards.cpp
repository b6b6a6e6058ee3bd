#include <cmath>
#include <format>

#include "core/model/text.h"
#include "ui/panels/cluster_panel.h"

namespace fairground::ui {
namespace {

constexpr std::size_t mostCards = 48;

const NodeVersion& versionOf(const View& view, const NodeFrame& node) {
  return *view.player().cycle().opened.nodes[node.id];
}

std::string usageText(const View& view, const NodeFrame& node, std::size_t mostResources) {
  const NodeVersion& version = versionOf(view, node);
  std::vector<ResourceId> order = view.resources();
  std::ranges::stable_partition(order, [&](ResourceId id) { return id == view.resource(); });
  Names parts;
  for (const ResourceId id : order) {
    if (version.size[id] == 0 || parts.size() == mostResources) continue;
    const std::string& name = view.world().resources[id];
    parts.push_back(
        std::format("{}/{}", formatAmount(name, node.used[id], false), formatAmount(name, version.size[id])));
  }
  return (version.spec->cordoned ? "cordoned · " : "") + join(parts, " · ");
}

std::optional<ImU32> accentOf(const View& view, const NodeFrame& node) {
  const Step& step = view.player().step();
  if (step.headline.about.node != node.id) return std::nullopt;
  return step.kind == StepKind::Evict ? theme().bad : theme().ink;
}

void drawNodeCard(const View& view, PodChips& chips, const NodeFrame& node, Box box) {
  const ResourceId resource = view.resource();
  const ImVec2 pen = box.min + ImVec2(16, 12);
  const float inner = box.size().x - 32;
  const float named = drawText(pen, view.world().nodes[node.id], bold(), inner * 0.55F);
  std::string usage = usageText(view, node, 2);
  if (widthOf(usage) > inner - named - 12) usage = usageText(view, node, 1);
  const float shown = std::min(widthOf(usage), inner - named - 12);
  drawText({pen.x + inner - shown, pen.y}, usage, muted(), shown);

  const Box bar{pen + ImVec2(0, 25), pen + ImVec2(inner, 59)};
  const double size = versionOf(view, node).size[resource];
  const auto request = [&](const PodRun& run) { return view.world().pods[run.first].kind->request[resource]; };
  double promised = 0;
  for (const PodRun& run : node.runs) promised += run.look == PodLook::Pipelined ? request(run) * run.count : 0;
  const double extent = std::max(size, node.used[resource] + promised);
  if (extent == 0) {
    drawText(bar.min + ImVec2(0, 9), std::format("has no {}", resourceLabel(view.world().resources[resource])),
             muted(size::small), inner);
    return;
  }
  const auto scale = static_cast<float>(inner / extent);
  fill({bar.min, {bar.min.x + static_cast<float>(size) * scale, bar.max.y}}, theme().well, size::corner);
  Box free{bar.min + ImVec2(2, 3), bar.max - ImVec2(0, 3)};
  for (const bool pipelined : {false, true}) {
    for (const PodRun& run : node.runs) {
      if ((run.look == PodLook::Pipelined) != pipelined) continue;
      free.min.x += chips.add(run, PodChips::Lane::Place, free, static_cast<float>(request(run)) * scale);
    }
  }
}

struct Heat {
  float part = 0;
  QueueId queue = none;
};

std::vector<Heat> heatsOf(const View& view, ResourceId resource) {
  std::vector<Heat> heats;
  for (const NodeFrame& node : view.player().frame().nodes) {
    Heat& heat = heats.emplace_back();
    const double size = versionOf(view, node).size[resource];
    if (size <= 0 || node.runs.empty()) continue;
    const auto holds = [&](const PodRun& run) {
      return view.world().pods[run.first].kind->request[resource] * run.count;
    };
    heat = {.part = static_cast<float>(std::min(1.0, node.used[resource] / size)),
            .queue = view.queueOf(view.world().pods[std::ranges::max(node.runs, {}, holds).first].job)};
  }
  return heats;
}

// A cell for each node, as full as the node and in the colour of the queue that holds most of it.
void drawHeatMap(const View& view) {
  const auto& nodes = view.player().frame().nodes;
  const ResourceId resource = view.resource();
  const float pitch = nodes.size() > 1500 ? 9 : nodes.size() > 300 ? 14 : 22;
  const auto columns = static_cast<std::size_t>(std::max(1.F, (ImGui::GetContentRegionAvail().x - 24) / pitch));
  const std::size_t rows = (nodes.size() + columns - 1) / columns;
  if (!card({ImGui::GetContentRegionAvail().x, static_cast<float>(rows) * pitch + 22}, std::nullopt)) return;
  const ImVec2 origin = lastItem().min + ImVec2(12, 12);
  static Memo<std::pair<std::uint64_t, ResourceId>, std::vector<Heat>> known;
  const std::vector<Heat>& heats =
      known.get({view.player().revision(), resource}, [&] { return heatsOf(view, resource); });
  const bool pointed = ImGui::IsWindowHovered();
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const std::size_t line = i / columns;
    const ImVec2 at = origin + ImVec2(static_cast<float>(i % columns), static_cast<float>(line)) * pitch;
    const Box cell{at, at + ImVec2(pitch - 2, pitch - 2)};
    if (!ImGui::IsRectVisible(cell.min, cell.max)) continue;
    const NodeFrame& node = nodes[i];
    if (heats[i].part < 1) fill(cell, theme().well);
    fill({{at.x, cell.max.y - cell.size().y * heats[i].part}, cell.max}, view.colourOf(heats[i].queue));
    if (const auto accent = accentOf(view, node)) outline(cell.grown(2), *accent, 0, 2);
    if (pointed && ImGui::IsMouseHoveringRect(cell.min, cell.max)) {
      tooltip(std::vector<Piece>{{.text = view.world().nodes[node.id] + "\n", .style = bold()},
                                 {.text = usageText(view, node, 4), .style = muted()}});
    }
  }
}

}  // namespace

void drawNodeCards(View& view, PodChips& chips) {
  const auto& nodes = view.player().frame().nodes;
  if (nodes.empty()) paragraph("No nodes yet. Add some on the left, under Nodes.", muted());
  if (nodes.size() > mostCards) return drawHeatMap(view);
  constexpr float between = 10;
  const float room = ImGui::GetContentRegionAvail().x;
  const auto columns = std::clamp<std::size_t>(static_cast<std::size_t>((room + between) / 290), 1,
                                               std::max<std::size_t>(nodes.size(), 1));
  const float width = std::floor((room + between) / static_cast<float>(columns) - between);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (i % columns != 0) ImGui::SameLine(0, between);
    if (card({width, 84}, accentOf(view, nodes[i]))) drawNodeCard(view, chips, nodes[i], lastItem());
  }
}

}  // namespace fairground::ui
