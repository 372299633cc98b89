#pragma once

#include "core/databricks/preflight/data_names.h"
#include "core/databricks/preflight/reach.h"

namespace flowbench::preflight {

/// What the text of a task's code tells, with that of the modules and notebooks that it brings in.
struct Code {
    QList<NamingTexts::Text> texts; ///< With `${name}` where a parameter goes.
    TextMap defaults;               ///< Of widgets and command-line options.
    QStringList valuesSet;
    QList<std::pair<QString, QString>> valuesRead; ///< A task and a key.
    QStringList unread;                            ///< Code that it runs, and that could not be read.
};

/// For each of `tasks`. Starts Python once, and runs none of the code. Blocks.
[[nodiscard]] QList<Code> scanCode(const Bundle &bundle, const QList<ReachedTask> &tasks);

/// What the copy of the task's pipeline would define outside the scratch schema, or cannot be told not to. Blocks.
[[nodiscard]] QList<DataName> datasetsOutsideScratch(const Subject &subject, const ReachedTask &reached);

/// The absolute paths of the files at or below a folder of the workspace that have one of those suffixes.
[[nodiscard]] QStringList filesBelow(const Bundle &bundle, const QString &folder, const QStringList &suffixes);

} // namespace flowbench::preflight
