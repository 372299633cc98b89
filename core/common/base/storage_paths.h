#pragma once

#include <QString>

namespace flowbench {

/// Maps a Spark or `dbutils.fs` path to its place in the sandbox: below /Volumes, /Workspace or /dbfs, below
/// /cloud/SCHEME/BUCKET for cloud storage, or below /tables for a managed table's files. A path without a scheme is in
/// DBFS. Returns an empty string for a place outside the sandbox, such as `file:/etc` or an `https:` address.
/// Python, Scala and C have the same mapping, and all four are tested against tests/data/storage_paths.tsv.
[[nodiscard]] QString mountedPath(const QString &uri);

/// The inverse of mountedPath(): returns the path or URI that a job's code would use.
[[nodiscard]] QString storageUri(const QString &mountedPath);

} // namespace flowbench
