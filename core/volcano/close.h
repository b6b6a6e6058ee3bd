#pragma once

#include "core/volcano/session.h"

namespace fairground::volcano {

// Ends the cycle: PodGroup phases, nominated nodes, and the messages that kubectl would show.
void closeSession(Session& session);

}  // namespace fairground::volcano
