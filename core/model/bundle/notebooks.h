#pragma once

#include <QStringList>

namespace flowbench {

/// With their dots, in the order in which a notebook's workspace path is tried against files.
[[nodiscard]] QStringList notebookExtensions();

/// Empty for a notebook; otherwise a sentence that says why Databricks would upload it as a plain file.
[[nodiscard]] QString whyNotNotebook(const QString &file);
[[nodiscard]] bool isNotebook(const QString &file);

} // namespace flowbench
