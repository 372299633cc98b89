#pragma once

#include "core/databricks/remote/remote_options.h"

class QWidget;

namespace flowbench::ui {

/// Returns a callback that confirms a deploy's deletions in a message box over `window`. It blocks the run's thread.
[[nodiscard]] DeletionConsent deletionPrompt(QWidget *window);

} // namespace flowbench::ui
