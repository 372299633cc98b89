#pragma once

#include "core/results/record/run_record.h"

namespace flowbench::ui {

/// A task of a run, an iteration of a loop or a task of a child run. It points into the record that it came from.
struct RunPart {
    QString key; ///< A task's key, or an iteration's position from 0.
    const TaskRecord *record = nullptr;
};

[[nodiscard]] QList<RunPart> partsOf(const RunRecord &run);
/// Returns a loop's iterations or a child run's tasks.
[[nodiscard]] QList<RunPart> partsOf(const TaskRecord &task);

/// Returns the deepest part below `task` that the keys in `path` lead to, or null if `task` is null.
[[nodiscard]] const TaskRecord *partAt(const TaskRecord *task, const QStringList &path);

/// Returns the keys that lead to the innermost part of the earliest failure, or an empty list if nothing failed.
[[nodiscard]] QStringList pathToFirstFailure(const QList<RunPart> &parts);

[[nodiscard]] bool hasFailed(const TaskRecord &task);

} // namespace flowbench::ui
