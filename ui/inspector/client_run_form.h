#pragma once

#include "core/run/client/client_run.h"
#include "ui/inspector/form.h"

namespace flowbench::ui {

// Another client's run has no scenario, so its forms are read-only.

[[nodiscard]] Form clientRunForm(const ClientRun &run);
[[nodiscard]] Form clientTaskForm(const Task &task);

} // namespace flowbench::ui
