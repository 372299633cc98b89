#pragma once

#include "ui/common/text_table_model.h"

namespace flowbench::ui {

/// Columns: key or number, input or type, state, time, output.
[[nodiscard]] QList<TextRow> partRows(const TaskRecord &task);

/// Columns: name or position, value.
[[nodiscard]] QList<TextRow> parameterRows(const QJsonValue &parameters);
[[nodiscard]] QList<TextRow> valueRows(const TextMap &values);

/// The logs and traces of all attempts.
[[nodiscard]] QString logsOf(const TaskRecord &task);

/// What the task gave, or why it gave nothing, in a sentence or a few.
[[nodiscard]] QString summaryOf(const TaskRecord &task);

/// The verdict on a run that has ended, else its state. Another client's run is never judged.
[[nodiscard]] Look verdictOf(const RunRecord &run, bool isJudged = true);

/// Columns: recipient, channel, event, task.
[[nodiscard]] QList<TextRow> notificationRows(const RunRecord &run);
/// How many were recorded; empty for none.
[[nodiscard]] QString notificationsText(const RunRecord &run);

} // namespace flowbench::ui
