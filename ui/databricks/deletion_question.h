#pragma once

#include "core/databricks/remote/remote_options.h"

class QWidget;

namespace flowbench::ui {

/// Asks in a message box over `window`, while the run's thread waits.
[[nodiscard]] DeletionConsent askingBeforeDeletions(QWidget *window);

} // namespace flowbench::ui
