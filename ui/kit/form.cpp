#include "ui/kit/form.h"

#include <imgui_stdlib.h>

#include <format>
#include <utility>

#include "core/model/text.h"
#include "core/yaml/resource_text.h"

namespace fairground::ui {
namespace {

constexpr float labelWidth = 116;

void fieldLabel(std::string_view name, const FieldNotes& notes) {
  const float start = ImGui::GetCursorPosX();
  label(name, notes.inert ? Style{.colour = faded(theme().muted, 0.75F)} : Style{}, size::control);
  tip(std::format("{}{}", notes.tip, notes.inert ? " The current policy does not read it." : ""));
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + labelWidth);
}

std::string reasonOf(const InputError& error) { return error.problem + (error.mend.empty() ? "" : " " + error.mend); }

}  // namespace

void Form::text(const char* name, const std::string& value, const FieldNotes& notes,
                const std::function<void(const std::string&)>& apply) {
  fieldLabel(name, notes);
  ImGui::PushID(name);
  const ImGuiID id = ImGui::GetID("##field");
  std::erase_if(faults_, [&](const auto& fault) { return fault.first == id && fault.second.value != value; });
  std::string typed = faults_.contains(id) ? faults_[id].text : value;
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool changed =
      ImGui::InputTextWithHint("##field", std::string(notes.empty).c_str(), &typed, ImGuiInputTextFlags_AutoSelectAll);
  probe::control(name);
  probe::text(std::format("{}: {}", name, typed));
  if (faults_.contains(id) || ImGui::IsItemActive())
    outline(lastItem(), faults_.contains(id) ? theme().bad : theme().focus, size::corner);
  if (widthOf(typed) > lastItem().size().x - 18) tip(typed);
  ImGui::PopID();
  if (changed) {
    gesture_ = std::to_string(id);
    faults_.erase(id);
    complaint_.clear();
    try {
      apply(std::string(trim(typed)));
    } catch (const InputError& error) {
      faults_[id] = {.text = typed, .reason = reasonOf(error), .value = value};
    }
    gesture_.clear();
  }
  if (faults_.contains(id)) paragraph(faults_[id].reason, {.colour = theme().bad, .size = size::small});
}

void Form::number(const char* name, std::optional<int> value, int least, const FieldNotes& notes,
                  const std::function<void(std::optional<int>)>& apply) {
  text(name, value ? std::to_string(*value) : "", notes, [&](const std::string& typed) {
    if (typed.empty() && !notes.empty.empty()) return apply(std::nullopt);
    const auto number = parseInteger(typed);
    if (!number || !std::in_range<int>(*number)) throw InputError({}, "Type a whole number.");
    if (*number < least) throw InputError({}, std::format("The least is {}.", least));
    apply(static_cast<int>(*number));
  });
}

void Form::duration(const char* name, std::optional<Time> value, const FieldNotes& notes,
                    const std::function<void(std::optional<Time>)>& apply) {
  text(name, value ? formatDuration(*value) : "", notes, [&](const std::string& typed) {
    const auto time = parseDuration(typed);
    if (!time && !typed.empty()) throw InputError({}, "Type a time, such as 90s, 10m or 1h30m.");
    apply(time);
  });
}

void Form::resources(const char* name, const Resources& value, const FieldNotes& notes,
                     const std::function<void(const Resources&)>& apply) {
  text(name, formatResources(value), notes, [&](const std::string& typed) { apply(parseResources(typed)); });
}

void Form::flag(const char* name, bool value, const FieldNotes& notes, const std::function<void(bool)>& apply) {
  fieldLabel(name, notes);
  if (checkbox(name, value)) attempt([&] { apply(!value); });
}

void Form::choice(const char* name, const std::string& value, std::span<const std::string> options,
                  const FieldNotes& notes, const std::function<void(const std::string&)>& apply) {
  fieldLabel(name, notes);
  const Button face{
      .caption = value, .iconAfter = icon::chevronDown, .width = ImGui::GetContentRegionAvail().x, .alignLeft = true};
  menu(name, face, 0, [&] {
    for (const std::string& option : options) {
      if (row(option, {.chosen = option == value})) attempt([&] { apply(option); });
    }
  });
}

void Form::setting(const Setting& field, std::string_view value, const std::function<void(const std::string&)>& apply) {
  const std::string title(field.title);
  const std::string shown(value.empty() ? field.unset : value);
  const FieldNotes notes{.empty = field.unset, .tip = field.about};
  if (field.options == "true false")
    return flag(title.c_str(), parseFlag(shown) == true, notes, [&](bool on) { apply(on ? "true" : "false"); });
  if (field.options.empty()) {
    return text(title.c_str(), std::string(value), notes, [&](const std::string& typed) {
      const bool isDelay = field.key.ends_with("delay");
      const auto delay = parseDuration(typed);
      if (!typed.empty() && (isDelay ? delay <= Time(0) : !parseInteger(typed)))
        throw InputError({}, isDelay ? "Type a time, such as 30s or 5m." : "Type a whole number.");
      apply(isDelay && delay && !parseGoDuration(typed) ? formatNumber(toSeconds(*delay), 3) + "s" : typed);
    });
  }
  Names options{std::string(field.unset)};
  for (const std::string_view option : split(field.options, ' ')) {
    if (option != field.unset) options.emplace_back(option);
  }
  choice(title.c_str(), shown, options, notes,
         [&](const std::string& chosen) { apply(chosen == field.unset ? "" : chosen); });
}

void Form::attempt(const std::function<void()>& action) {
  complaint_.clear();
  try {
    action();
  } catch (const InputError& error) {
    complaint_ = reasonOf(error);
  }
}

void Form::showComplaint() const {
  if (!complaint_.empty()) paragraph(complaint_, {.colour = theme().bad, .size = size::small});
}

void Form::reset() {
  faults_.clear();
  complaint_.clear();
}

}  // namespace fairground::ui
