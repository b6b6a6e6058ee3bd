#pragma once

#include "core/yaml/notes.h"

namespace fairground {

// Notes the keys of a written object that its kind does not have, where scheduling's fields stand.
void noteUnknownFields(Value object, Notes& notes);
void noteUnknownPodFields(Value pod, Notes& notes);

}  // namespace fairground
