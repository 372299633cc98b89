#pragma once

#include "core/model/jobs/trigger_preview.h"
#include "ui/common/text_table_model.h"
#include "ui/triggers/time_scale.h"

namespace flowbench::ui {

/// Returns the trigger's kind, with what it watches or when it fires.
[[nodiscard]] QString triggerTitle(const Trigger &trigger);
/// Returns sentences that describe the settings of the trigger and its job that affect the preview.
[[nodiscard]] QString triggerRules(const Trigger &trigger, const QJsonObject &jobSettings);

[[nodiscard]] Appearance outcomeLook(PreviewedRun::Outcome outcome);
/// Columns: outcome, time fired, start, end, number of changes.
[[nodiscard]] QList<TextRow> previewRows(const QList<PreviewedRun> &runs, const TimeScale &scale);
/// Returns a text that counts the runs that start, queue or are skipped, and the changes that fire no run.
[[nodiscard]] QString previewTally(const QList<PreviewedRun> &runs, qsizetype changeCount);

} // namespace flowbench::ui
