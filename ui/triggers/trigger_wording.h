#pragma once

#include "core/model/jobs/trigger_preview.h"
#include "ui/common/text_table_model.h"
#include "ui/triggers/time_scale.h"

namespace flowbench::ui {

/// Its kind, and what it watches or when it fires.
[[nodiscard]] QString triggerTitle(const Trigger &trigger);
/// The settings of the trigger and of its job that shape the preview, in sentences.
[[nodiscard]] QString triggerRules(const Trigger &trigger, const QJsonObject &jobSettings);

[[nodiscard]] Look fateLook(PreviewedRun::Outcome outcome);
/// Columns: fate, fired, start, end, changes.
[[nodiscard]] QList<TextRow> previewRows(const QList<PreviewedRun> &runs, const TimeScale &scale);
/// How many start, queue and are skipped, and how many of the changes fire none.
[[nodiscard]] QString previewTally(const QList<PreviewedRun> &runs, qsizetype changeCount);

} // namespace flowbench::ui
