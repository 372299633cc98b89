#pragma once

#include "core/results/history/history.h"
#include "ui/common/wording.h"

namespace flowbench::ui {

[[nodiscard]] Appearance statusLook(RunStatus status);
/// An attached run has no verdict, so it is labelled with its result rather than as passed or not passed.
[[nodiscard]] Appearance statusLook(const RunSummary &run);
/// Returns the time of day, preceded by the date unless the moment is today.
[[nodiscard]] QString timestampText(qint64 milliseconds);
[[nodiscard]] QString sizeText(qint64 bytes);

} // namespace flowbench::ui
