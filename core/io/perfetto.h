#pragma once

#include "core/io/report.h"

namespace fairground {

// The run in the Trace Event format, which Perfetto opens: the scheduler's steps, and each queue's use and pods.
void writePerfetto(Run& run, const Writer& write);

}  // namespace fairground
