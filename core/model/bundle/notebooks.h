#pragma once

#include <QStringList>

namespace flowbench {

/// Returns the extensions, with their dots, in the order to try when looking for a notebook's local file.
[[nodiscard]] QStringList notebookExtensions();

/// Returns a sentence that says why Databricks would upload `file` as a plain file, or an empty string for a notebook.
[[nodiscard]] QString whyNotNotebook(const QString &file);
[[nodiscard]] bool isNotebook(const QString &file);

} // namespace flowbench
