#pragma once

#include "core/results/record/run_record.h"

#include <functional>

namespace flowbench {

using TaskVisitor = std::function<void(const QString &name, const TaskRecord &task)>;

/// Visits the tasks in the order they started, each after its iterations and its child run's tasks.
void visitTasks(const RunRecord &record, const TaskVisitor &visit);

/// One line: the verdict, the name, the result and the time.
[[nodiscard]] QString verdictLine(const RunRecord &record);
/// Returns indented lines on why the run did not pass: task errors and unmet expectations.
[[nodiscard]] QStringList failureLines(const RunRecord &record);
/// Returns what the verdict does not cover: tasks that were simulated, data that was assumed to exist, and missing
/// tables whose error was caught.
[[nodiscard]] QStringList caveatsOf(const RunRecord &record);
/// Returns indented lines on the run's tables, caveats and other notices.
[[nodiscard]] QStringList noteLines(const RunRecord &record);

/// Returns the full report: the verdict, failures, notes, and the run's id in the history.
[[nodiscard]] QStringList reportLines(const RunRecord &record);
/// Returns the first rows as indented lines with aligned columns.
[[nodiscard]] QStringList tableLines(const RowSet &table, qsizetype mostRows = 20);
/// Returns the task's name and its error as one indented string.
[[nodiscard]] QString errorLine(const QString &name, const TaskError &error);
[[nodiscard]] QString failureText(const Mismatch &failure);
/// Returns the run's notices that are neither caveats nor failures.
[[nodiscard]] QStringList warningsOf(const RunRecord &record);

[[nodiscard]] QString seconds(qint64 milliseconds);
/// Returns a task's state with details such as its attempt and duration, or what the task is waiting for.
[[nodiscard]] QString progressOf(const TaskRecord &task);

/// Returns a title and the logs and trace of each failed attempt. Long logs are cut to their end.
[[nodiscard]] QList<std::pair<QString, QString>> failedLogs(const RunRecord &record);

} // namespace flowbench
