#pragma once

#include "core/results/history/history.h"
#include "ui/common/wording.h"

namespace flowbench::ui {

[[nodiscard]] Look statusLook(RunStatus status);
/// An attached run has a result, and no verdict.
[[nodiscard]] Look statusLook(const RunSummary &run);
/// The time of day, after the date unless that is today's.
[[nodiscard]] QString momentText(qint64 milliseconds);
[[nodiscard]] QString sizeText(qint64 bytes);

} // namespace flowbench::ui
