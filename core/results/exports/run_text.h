#pragma once

#include "core/results/record/run_record.h"

#include <functional>

namespace flowbench {

using TaskVisitor = std::function<void(const QString &name, const TaskRecord &task)>;

/// Tasks in the order they started, each after its iterations and its child's tasks.
void visitTasks(const RunRecord &record, const TaskVisitor &visit);

/// One line: the verdict, the name, the result and the time.
[[nodiscard]] QString verdictLine(const RunRecord &record);
/// Why the run did not pass: the tasks' errors and what `expect` missed. Indented.
[[nodiscard]] QStringList failureLines(const RunRecord &record);
/// What its verdict does not vouch for: tasks that were imitated, what was assumed to exist, and missing tables whose
/// error was caught.
[[nodiscard]] QStringList caveatsOf(const RunRecord &record);
/// Its tables, caveats and other notices. Indented.
[[nodiscard]] QStringList noteLines(const RunRecord &record);

/// All of those, and the id under which it is kept.
[[nodiscard]] QStringList reportLines(const RunRecord &record);
/// The first rows, in columns. Indented.
[[nodiscard]] QStringList tableLines(const RowSet &table, qsizetype mostRows = 20);
/// The error in one indented piece, after the task's name.
[[nodiscard]] QString errorLine(const QString &name, const TaskError &error);
[[nodiscard]] QString failureText(const Mismatch &failure);
/// The notices that are neither among its caveats nor among its failures.
[[nodiscard]] QStringList warningsOf(const RunRecord &record);

[[nodiscard]] QString seconds(qint64 milliseconds);
/// A task's state and what qualifies it, or what it waits for.
[[nodiscard]] QString progressOf(const TaskRecord &task);

/// What each failed attempt printed, and its trace, under the task's name. Long ones keep their end.
[[nodiscard]] QList<std::pair<QString, QString>> failedLogs(const RunRecord &record);

} // namespace flowbench
