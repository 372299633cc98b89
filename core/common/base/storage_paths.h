#pragma once

#include <QString>

namespace flowbench {

/// Where a path leads that Spark or `dbutils.fs` would take: below /Volumes, /Workspace or /dbfs, below
/// /cloud/SCHEME/BUCKET for cloud storage, or below /tables for a managed table's files. A path without a scheme is in
/// DBFS. Empty for a place outside the sandbox, such as `file:/etc` or an `https:` address.
/// Python, Scala and C have the same mapping, and tests/data/storage_paths.tsv holds all four to it.
[[nodiscard]] QString mountedPath(const QString &uri);

/// The other way round, as a job's code would name that place.
[[nodiscard]] QString storageUri(const QString &mountedPath);

} // namespace flowbench
