#pragma once

#include "ui/common/text_table_model.h"

namespace flowbench::ui {

/// Columns: key or number, input or type, state, time, output.
[[nodiscard]] QList<TextRow> partRows(const TaskRecord &task);

/// Columns: name or position, value.
[[nodiscard]] QList<TextRow> parameterRows(const QJsonValue &parameters);
[[nodiscard]] QList<TextRow> valueRows(const TextMap &values);

/// Returns the logs and traces of all attempts.
[[nodiscard]] QString logsOf(const TaskRecord &task);

/// Returns a short text with the task's output, or with the reason why it has none.
[[nodiscard]] QString summaryOf(const TaskRecord &task);

/// Returns the verdict on a run that has ended, or else its state. `isJudged` is false for another client's run.
[[nodiscard]] Appearance verdictOf(const RunRecord &run, bool isJudged = true);

/// Columns: recipient, channel, event, task.
[[nodiscard]] QList<TextRow> notificationRows(const RunRecord &run);
/// Returns a text with the number of recorded notifications. It is empty for none, and for a run on Databricks.
[[nodiscard]] QString notificationsText(const RunRecord &run);

} // namespace flowbench::ui
