#pragma once

#include "core/model/input_error.h"
#include "core/model/resources.h"

// Resources as people type them. Each reader throws InputError.
namespace fairground {

// "gpu" stands for nvidia.com/gpu. A name that schedulers would drop is refused.
std::string typedResourceName(std::string_view name, const Place& place);
std::string_view shortResourceName(std::string_view name);

// "1 GPU, 2 CPU, 8Gi" or "gpu=1,cpu=2,memory=8Gi".
Resources parseResources(std::string_view text, const Place& place = {});
std::string formatResources(const Resources& resources);

[[noreturn]] void refuseQuantity(std::string_view resource, std::string_view text, std::string_view fault,
                                 const Place& place);

// The place is worked out only for an error.
Amount readQuantity(std::string_view resource, std::string_view text, const auto& placeOf) {
  const auto amount = parseQuantity(resource, text);
  if (!amount) refuseQuantity(resource, text, amount.error(), placeOf());
  return *amount;
}

}  // namespace fairground
