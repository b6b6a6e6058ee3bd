#pragma once

#include "core/model/input_error.h"
#include "core/model/pod_spec.h"

// YuniKorn counts cpu in thousandths and all else in whole units, and calls cpu vcore.
namespace fairground::yunikorn {

// Stands for the key "cpu" in queues.yaml, which no pod requests.
inline constexpr std::string_view misnamedCpu = "cpu (not vcore)";

// Kubernetes' name for a key in queues.yaml.
std::string_view resourceNamed(std::string_view key);

// How many of the model's Amounts make one of YuniKorn's.
Amount scaleOf(std::string_view resource);

// Between the model's amounts and YuniKorn's, rounding up.
Resources inUnits(Resources amounts);
Resources fromUnits(const Resources& units);

// Between YuniKorn's amounts and queues.yaml. Reading throws InputError.
Resources readQuantities(const Labels& written, const Place& place = {});
Labels writeQuantities(const Resources& units);

}  // namespace fairground::yunikorn
