#pragma once

#include "arguments.h"
#include "core/runner/runner.h"

namespace flowbench::cli {

enum class Detail {
    Preparation, ///< Only builds and downloads.
    Tasks,       ///< Also each change of a task's state.
};

/// Prints progress on stderr.
[[nodiscard]] RunListener progressPrinter(Detail detail);

/// One line: the verdict, the name, the result and the time.
[[nodiscard]] QString verdictLine(const RunRecord &record);
/// Why the run did not pass: the tasks' errors and what `expect` missed. Indented.
[[nodiscard]] QStringList failureLines(const RunRecord &record);
/// Its tables, what was assumed, and warnings. Indented.
[[nodiscard]] QStringList noteLines(const RunRecord &record);

/// All of those, and the id under which it is kept.
[[nodiscard]] QStringList reportLines(const RunRecord &record);
/// The first rows, in columns. Indented.
[[nodiscard]] QStringList tableLines(const RowSet &table, qsizetype mostRows = 20);
[[nodiscard]] QString seconds(qint64 milliseconds);
/// A task's state and what qualifies it, or what it waits for.
[[nodiscard]] QString progressOf(const TaskRecord &task);
[[nodiscard]] Exit exitFor(const RunRecord &record);

} // namespace flowbench::cli
