#pragma once

#include "core/model/bundle/bundle.h"

#include <stop_token>

namespace flowbench {

/// The absolute paths of the files that a deploy uploads, sorted. Blocks.
[[nodiscard]] QStringList syncedFiles(const Bundle &bundle, const std::stop_token &stop = {});

/// The absolute paths of the files at or below `path` that Git's ignore files allow, sorted. Blocks.
[[nodiscard]] QStringList unignoredFiles(const QString &path, const std::stop_token &stop = {});

/// Those of `patterns`, which start at `folder`, that match nothing below it. Blocks.
[[nodiscard]] QStringList unmatchedPatterns(const QString &folder, const QStringList &patterns);

/// The text of a file of code, to be searched. Empty when it cannot be read, or is past 10 MB. Blocks.
[[nodiscard]] QString codeIn(const QString &file);
/// The folder at or above `folder` that has `.git`; empty when there is none.
[[nodiscard]] QString repositoryRoot(QString folder);

} // namespace flowbench
