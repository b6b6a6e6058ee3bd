#pragma once

#include <functional>

#include "core/model/pod_spec.h"
#include "core/model/time.h"
#include "core/yaml/notes.h"

namespace fairground {

// The rows of a CSV file, by the fields that its columns stand for. Everything here throws InputError.
class TraceTable {
 public:
  TraceTable(std::string_view text, std::string file, std::string_view columns);

  // Moves to the next row with anything in it. Returns false after the last.
  bool next();
  const Place& place() const { return place_; }
  bool has(std::string_view field) const { return columns_.contains(field); }
  bool lacksUnit(std::string_view field) const { return has(field) && columns_.find(field)->second.unit.empty(); }
  std::string_view preset() const { return preset_; }
  Names unusedColumns() const;

  // Each is empty where the cell is, or where no column stands for the field.
  std::string text(std::string_view field) const;
  std::optional<int> integer(std::string_view field, int least) const;
  std::optional<bool> flag(std::string_view field) const;
  // A timestamp is the time since 1970.
  std::optional<Time> time(std::string_view field) const;
  Resources resources() const;

  [[noreturn]] void refuse(std::string_view field, std::string_view wanted, std::string mend) const;

  struct Column {
    std::string heading;
    std::string unit;
    std::size_t index = 0;
  };
  using Columns = std::map<std::string, Column, std::less<>>;

 private:
  bool readRecord();
  bool adopt(Columns columns);
  std::string number(std::string_view field) const;

  std::string_view rest_;
  Place place_;
  int linesRead_ = 0;
  char separator_ = ',';
  Names header_;
  Names cells_;
  Columns columns_;
  std::string_view preset_;
};

}  // namespace fairground
