#pragma once

#include "core/sim/admission.h"

// The PodGroups that controllers and operators make.
namespace fairground {

PodGroup groupOf(const Job& job, const Admission& admission);

// For a pod that names none.
PodGroup groupOf(const Pod& pod, const PodTemplate& admitted);

// The name that the real PodGroup has, as far as it is not random.
std::string groupNameOf(const Job& job);

}  // namespace fairground
