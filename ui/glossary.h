#pragma once

#include "core/engine/scheduler.h"
#include "ui/kit/terms.h"

namespace fairground::ui {

// The scheduler's own account of its actions, plugins and queue settings, and the words that all schedulers share.
terms::Glossary glossaryOf(const Scheduler& scheduler);

}  // namespace fairground::ui
