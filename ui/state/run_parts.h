#pragma once

#include "core/results/record/run_record.h"

namespace flowbench::ui {

/// A task of a run, an iteration of a loop or a task of a child run. It points into the record that it came from.
struct RunPart {
    QString key; ///< A task's key, or an iteration's position from 0.
    const TaskRecord *record = nullptr;
};

[[nodiscard]] QList<RunPart> partsOf(const RunRecord &run);
/// A loop's iterations or a child run's tasks.
[[nodiscard]] QList<RunPart> partsOf(const TaskRecord &task);

/// Follows the keys of parts downward, as far as they lead. Null for a null task.
[[nodiscard]] const TaskRecord *partAt(const TaskRecord *task, const QStringList &path);

/// The keys that lead to the innermost part of the earliest failure; empty when nothing failed.
[[nodiscard]] QStringList pathToFirstFailure(const QList<RunPart> &parts);

[[nodiscard]] bool hasFailed(const TaskRecord &task);

} // namespace flowbench::ui
