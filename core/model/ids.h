#pragma once

#include <cstdint>
#include <limits>

namespace fairground {

// Dense indices into a World's tables, given out in order of name.
using Id = std::uint32_t;
using NodeId = Id;
using QueueId = Id;
using JobId = Id;
using PodId = Id;
using ControllerId = Id;
using ResourceId = Id;

inline constexpr Id none = std::numeric_limits<Id>::max();

}  // namespace fairground
