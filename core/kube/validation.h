#pragma once

#include "core/model/objects.h"

// What the API server refuses. Each returns the reason as a sentence, or nothing.
namespace fairground::kube {

std::string nameRefusal(std::string_view name);
std::string specRefusal(const PodSpec& spec);
// Of one amount, which must be whole if it counts devices.
std::string amountRefusal(std::string_view resource, Amount amount);

// Those that a container cannot ask for without a limit of the same amount.
bool needsEqualLimit(std::string_view resource);

// The resource that this quota makes every container state, and that one of this pod's leaves out.
std::string_view unstatedFor(const Quota& quota, const PodSpec& admitted);

}  // namespace fairground::kube
