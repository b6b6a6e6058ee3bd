#pragma once

#include <functional>
#include <optional>

#include "icons.h"
#include "ui/kit/probe.h"
#include "ui/kit/text.h"

// A widget's name identifies it to Dear ImGui and to tests, and is its caption unless another is given.
namespace fairground::ui {

struct Box {
  ImVec2 min;
  ImVec2 max;

  ImVec2 size() const { return max - min; }
  ImVec2 centre() const { return (min + max) * 0.5F; }
  Box grown(float by) const { return {min - ImVec2(by, by), max + ImVec2(by, by)}; }
};

inline Box lastItem() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

void fill(Box box, ImU32 colour, float corner = 0);
void outline(Box box, ImU32 colour, float corner = 0, float thickness = 1);
void dashedLine(ImVec2 from, ImVec2 to, ImU32 colour);

// An item that only takes clicks. Returns whether it was clicked.
bool hotspot(std::string_view name, ImVec2 size);

enum class Look : std::uint8_t { Outlined, Primary, Plain, Pill, ChosenPill };

struct Button {
  Look look = Look::Outlined;
  std::optional<std::string_view> caption;
  std::string_view icon;
  std::string_view iconAfter;
  std::string_view tip;
  bool enabled = true;
  float width = 0;  // by default, as needed
  float height = size::control;
  bool alignLeft = false;
};

bool button(std::string_view name, const Button& options = {});
float widthOf(std::string_view name, const Button& options);
bool iconButton(std::string_view name, std::string_view icon, bool enabled = true, float side = 24);
bool checkbox(std::string_view name, bool on, std::string_view caption = "");

// A line of a list or menu.
struct Row {
  bool chosen = false;
  std::optional<ImU32> swatch;
  std::string_view icon;
  std::string_view aside;  // at the right
  std::string_view about;  // below, and wrapped
  float indent = 0;
  float width = 0;
};

bool row(std::string_view name, const Row& options = {});

inline constexpr float listPitch = 27;

struct ListOptions {
  float mostRows = 6.5F;
  std::optional<std::size_t> reveal;  // scrolls until this row shows
};

// Rows of one line each, which scroll when they are many. Only those in view are drawn.
void list(const char* name, std::size_t count, const std::function<void(std::size_t)>& drawRow,
          const ListOptions& options = {});

// A button that opens a menu, drawn by `contents`. A row that is clicked there closes it.
void menu(std::string_view name, const Button& options, float width, const std::function<void()>& contents);

// Returns the index clicked.
std::optional<std::size_t> tabs(std::span<const std::string_view> names, std::size_t chosen);

// A tinted box around whatever `contents` draws.
void callout(std::string_view name, ImU32 tint, const std::function<void()>& contents);

// Continues the line if an item of this width fits on it.
void sameLineIfRoom(float width, float spacing = 8);

// Continues the line so that an item of this width ends at the right edge.
void alignRight(float width);

}  // namespace fairground::ui
