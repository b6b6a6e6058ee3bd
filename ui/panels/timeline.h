#pragma once

#include "ui/view.h"

namespace fairground::ui {

// Use over time, with what happened when. Dragging on it moves the cursor.
class Timeline {
 public:
  void draw(View& view);

 private:
  using Stack = std::array<double, std::tuple_size_v<decltype(Theme::queues)>>;  // by hue

  struct Column {
    float x = 0;  // it lasts until the next
    Stack use{};
  };

  struct Marker {
    Time time{};
    std::string text;
    bool eviction = false;
  };

  // From a job's submission until its first pod starts.
  struct Wait {
    float from = 0;
    float to = 0;
    std::size_t hue = 0;
  };

  struct Countdown {
    Time from{};
    Time to{};
    QueueId queue = none;
  };

  // What the picture depends on.
  struct Key {
    std::shared_ptr<const World> world;
    std::size_t cycles = 0;
    ResourceId resource = none;
    float width = 0;
    Time reach{};  // of a cursor that an edit left beyond the run
    bool operator==(const Key&) const = default;
  };

  void prepare(const View& view, Key key);
  void addMarkers(const View& view);
  void addWaits(const View& view);
  void addCountdowns(const View& view);
  void drawCountdowns(const View& view, Box plot) const;
  float xOf(Time time) const;
  void drawUse(const View& view, Box plot) const;
  void drawMarkers(Box plot) const;
  void drawCursor(const View& view, Box plot) const;

  Key key_;
  double preparedAt_ = 0;
  Time span_{};
  double top_ = 0;
  std::vector<Column> columns_;
  std::vector<Marker> markers_;
  std::vector<Wait> waits_;
  std::vector<Countdown> countdowns_;
};

}  // namespace fairground::ui
