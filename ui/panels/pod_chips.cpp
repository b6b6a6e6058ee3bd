#include "ui/panels/pod_chips.h"

#include <cmath>
#include <format>

#include "core/kube/requests.h"
#include "core/yaml/resource_text.h"

namespace fairground::ui {
namespace {

constexpr double moveSeconds = 0.28;
constexpr float narrowestChip = 7;
constexpr Style chipText{.colour = 0, .font = Font::Regular, .size = 13};

std::uint64_t chipKey(PodId pod, PodChips::Lane lane) {
  return std::uint64_t{pod} << 1U | static_cast<std::uint64_t>(lane);
}

void hatch(Box box, float fromX, ImU32 colour) {
  constexpr float pitch = 8;
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->PushClipRect({fromX + 1, box.min.y + 1}, box.max - ImVec2(1, 1), true);
  const float height = box.size().y;
  for (int i = 0; static_cast<float>(i) * pitch < box.max.x - fromX + height; ++i) {
    const float x = fromX + static_cast<float>(i) * pitch;
    list->AddLine({x - height - 1, box.max.y + 1}, {x + 1, box.min.y - 1}, colour, 2.5F);
  }
  list->PopClipRect();
}

void dashedOutline(Box box, ImU32 colour) {
  dashedLine({box.min.x + 2, box.min.y}, {box.max.x - 2, box.min.y}, colour);
  dashedLine({box.min.x + 2, box.max.y - 1}, {box.max.x - 2, box.max.y - 1}, colour);
  dashedLine({box.min.x, box.min.y + 2}, {box.min.x, box.max.y - 2}, colour);
  dashedLine({box.max.x - 1, box.min.y + 2}, {box.max.x - 1, box.max.y - 2}, colour);
}

// The fullest name that fits: "train-worker-3", "train-3", "tr-3", "3".
std::string captionOf(const World& world, const PodRun& pods, float room) {
  const PodInfo& pod = world.pods[pods.first];
  const std::string job = pod.job == none ? pod.name.substr(0, pod.name.rfind('-')) : world.jobs[pod.job].name;
  const std::string tail = pods.count > 1 ? std::format(" ×{}", pods.count)
                                          : pod.name.substr(std::min(pod.name.rfind('-'), pod.name.size()));
  const auto siblings = pod.job == none ? std::views::iota(pods.first, pods.first + 1) : world.jobs[pod.job].pods();
  const bool oneRole = world.pods[siblings.front()].kind->role == world.pods[siblings.back()].kind->role;
  const std::string stem = oneRole ? job : std::string(pod.kind->role);
  const bool ascii = stem.size() > 1 && stem[0] > 0 && stem[1] > 0;
  for (const std::string& caption : {oneRole ? job + tail : job + "-" + stem + tail, stem + tail,
                                     (ascii ? stem.substr(0, 2) : stem) + tail, tail.substr(tail.empty() ? 0 : 1)}) {
    // Neighbours get the same form, though their digits differ in width.
    std::string widest = caption;
    std::ranges::replace_if(widest, [](char c) { return c >= '0' && c <= '9'; }, '4');
    if (widthOf(widest, chipText) <= room) return caption;
  }
  return "";
}

bool lists(const Fact& fact, const PodRun& pods) {
  return std::ranges::any_of(fact.list, [&](PodId pod) { return pod - pods.first < static_cast<Id>(pods.count); });
}

}  // namespace

void drawChip(Box box, const ChipLook& look, std::string_view caption) {
  const float corner = std::min(5.F, box.size().x / 3);
  const bool solid = look.look == PodLook::Running || look.look == PodLook::Doomed;
  const float strength = solid                               ? 1
                         : look.look == PodLook::Waiting     ? 0
                         : look.look == PodLook::Terminating ? 0.22F
                                                             : 0.3F;
  const ImU32 body = blended(theme().surface, look.colour, strength);
  fill(box, body, corner);
  if (look.borrowedFrom < 1)
    hatch(box, box.min.x + box.size().x * std::max(look.borrowedFrom, 0.F), faded(theme().surface, 0.26F));
  if (look.look == PodLook::Placed) outline(box, look.colour, corner, 1.5F);
  if (look.look == PodLook::Waiting || look.look == PodLook::Pipelined) dashedOutline(box, look.colour);
  if (look.victim) outline(box.grown(2), theme().bad, corner + 2, 2);
  if (look.subject && !look.victim)
    fill({{box.min.x + 1, box.max.y + 2}, {box.max.x - 1, box.max.y + 4}}, theme().ink, 1);

  Style style = chipText;
  style.colour = solid ? inkOn(body) : look.look == PodLook::Terminating ? theme().muted : theme().ink;
  const char* glyph = look.look == PodLook::Terminating ? icon::x : look.locked ? icon::lock : "";
  std::string text = widthOf(glyph, style) + 2 <= box.size().x ? glyph : "";
  if (!caption.empty()) text += std::format("{}{}", text.empty() ? "" : " ", caption);
  if (!text.empty()) drawText(box.centre() - ImVec2(widthOf(text, style), style.size) * 0.5F, text, style);
}

void PodChips::begin(const View& view) {
  chips_.clear();
  origin_ = ImGui::GetWindowPos() - ImVec2(0, ImGui::GetScrollY());
  if (std::exchange(revision_, view.player().revision()) == view.player().revision()) return;
  // An edit renumbers the pods.
  const bool samePods = std::exchange(world_, &view.world()) == &view.world();
  leftFrom_ = samePods && !view.reducedMotion ? drawn_ : decltype(drawn_){};
  movedAt_ = ImGui::GetTime();
}

bool PodChips::moving() const { return !leftFrom_.empty() && ImGui::GetTime() < movedAt_ + moveSeconds; }

float PodChips::add(const PodRun& run, Lane lane, Box area, float each, float borrowedFromX) {
  const int chips = each >= narrowestChip ? run.count : 1;
  const float width = each * static_cast<float>(run.count) / static_cast<float>(chips);
  const float space = width >= 24 ? 4 : width >= 5 ? 1 : 0;
  for (int i = 0; i < chips; ++i) {
    const float left = area.min.x + static_cast<float>(i) * width;
    if (left >= area.max.x) break;
    const Box box{{std::round(left), area.min.y}, {std::round(std::min(left + width - space, area.max.x)), area.max.y}};
    if (box.size().x <= 0) continue;
    chips_.push_back({.pods = {.first = run.first + static_cast<Id>(i), .count = run.count / chips, .look = run.look},
                      .lane = lane,
                      .box = box,
                      .room = std::min(width - space, area.max.x - left),
                      .borrowedFromX = borrowedFromX});
  }
  return each * static_cast<float>(run.count);
}

Box PodChips::onItsWay(const Chip& chip) const {
  if (!moving()) return chip.box;
  auto from = leftFrom_.find(chipKey(chip.pods.first, chip.lane));
  if (from == leftFrom_.end()) from = leftFrom_.find(chipKey(chip.pods.first, Lane::Place));
  if (from == leftFrom_.end()) return chip.box;
  const auto left = static_cast<float>(1 - (ImGui::GetTime() - movedAt_) / moveSeconds);
  const auto towards = [&](ImVec2 start, ImVec2 end) { return end + (start + origin_ - end) * (left * left * left); };
  return {towards(from->second.min, chip.box.min), towards(from->second.max, chip.box.max)};
}

void PodChips::describe(View& view, const Chip& chip) {
  const Vocabulary& words = view.words();
  const auto states = std::to_array<std::string_view>(
      {"", "waiting", words.placed, words.promised, "running", "picked for eviction", "leaving", "finished"});
  const PodInfo& pod = view.world().pods[chip.pods.first];
  const PodSpec& spec = pod.kind->form->spec;
  ImGui::BeginTooltip();
  label(chip.pods.count == 1 ? pod.name : std::format("{} and {} more", pod.name, chip.pods.count - 1), bold());
  const std::string request = formatResources(kube::podRequest(spec));
  paragraph(std::format("{}\n{}\npriority {}{}{}", states[static_cast<std::size_t>(chip.pods.look)],
                        request.empty() ? "requests nothing" : request, spec.priority.value_or(0),
                        pod.kind->preemptable ? "" : std::format(", {}", words.shielded),
                        spec.preemptionPolicy == "Never" ? ", may not evict others" : ""),
            muted(15), 320);
  ImGui::EndTooltip();
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return;
  view.ask({.kind = Subject::Kind::Pod, .id = chip.pods.first});
  if (pod.job == none || view.world().jobs[pod.job].controller == nullptr) return;
  view.tab = Tab::Jobs;
  view.chosenJob = view.world().jobKey(pod.job);
}

void PodChips::finish(View& view) {
  const World& world = view.world();
  const Fact& headline = view.player().step().headline;
  const bool listsPods = headline.rule->text.contains("{pods}");
  drawn_.clear();
  for (const Chip& chip : chips_) {
    const Box box = onItsWay(chip);
    drawn_[chipKey(chip.pods.first, chip.lane)] = {box.min - origin_, box.max - origin_};
    const PodInfo& pod = world.pods[chip.pods.first];
    const ChipLook look{.colour = view.colourOf(view.queueOf(pod.job)),
                        .look = chip.pods.look,
                        .locked = !pod.kind->preemptable,
                        .borrowedFrom = (chip.borrowedFromX - chip.box.min.x) / chip.box.size().x,
                        .victim = chip.pods.look == PodLook::Doomed,
                        .subject = headline.about.pod - chip.pods.first < static_cast<Id>(chip.pods.count) ||
                                   (listsPods && lists(headline, chip.pods))};
    if (view.highlightsJob(pod.job)) fill(box.grown(3), faded(theme().caution, 0.55F), 7);
    const bool hasGlyph = look.locked || look.look == PodLook::Terminating;
    drawChip(box, look, chip.room < 14 ? "" : captionOf(world, chip.pods, chip.room - (hasGlyph ? 21 : 6)));
    if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(box.min, box.max)) describe(view, chip);
  }
}

}  // namespace fairground::ui
