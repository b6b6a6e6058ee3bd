#pragma once

#include <cstdint>

// Input beyond these is refused. docs/scenarios.md lists them for users.
namespace fairground::limits {

inline constexpr std::int64_t fileBytes = 2'000'000'000;
inline constexpr int nesting = 100;
inline constexpr std::int64_t aliasedValues = 5'000'000;
inline constexpr std::size_t valuesInObject = 4'000'000;
inline constexpr int pods = 1'000'000;
inline constexpr int nodes = 50'000;
inline constexpr int queues = 10'000;
inline constexpr int resourceNames = 64;
inline constexpr std::int64_t cyclesWorked = 1'000'000;

}  // namespace fairground::limits
