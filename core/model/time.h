#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace fairground {

// A length of time, or a moment measured from the start of the run.
using Time = std::chrono::milliseconds;
using Timestamp = std::chrono::sys_time<Time>;

inline constexpr Time never = Time::max();
inline constexpr Time longestTime{9'200'000'000'000};  // about Go's limit: 291 years

// Go's syntax ("1h30m", "500ms"), which the schedulers use.
std::optional<Time> parseGoDuration(std::string_view text);

// As people type it: Go's syntax, days, bare seconds and words ("2d", "90", "10 min"). Never negative.
std::optional<Time> parseDuration(std::string_view text);

std::string formatDuration(Time time);  // "1h30m"
std::string formatClock(Time time);     // "01:30:00"

// RFC 3339.
std::optional<Timestamp> parseTimestamp(std::string_view text);
std::string formatTimestamp(Timestamp stamp);

inline Time roundedUp(Time time, Time step) { return (time + step - Time(1)) / step * step; }

inline double toSeconds(Time time) { return std::chrono::duration<double>(time).count(); }

}  // namespace fairground
