#pragma once

#include "core/common/base/result.h"

namespace flowbench {

class RestClient;

// Access to workspace files and to files in volumes. Every call blocks, and its error names the path.

/// The path that a local file has once it is uploaded to `path`: a notebook loses its extension.
[[nodiscard]] QString uploadedPath(const QString &path, const QString &localFile);

/// Replaces what is there, and creates the folders above it.
[[nodiscard]] Result<> uploadFile(RestClient &rest, const QString &path, const QByteArray &content);
[[nodiscard]] Result<QByteArray> downloadFile(RestClient &rest, const QString &path);
/// Succeeds if the file is already gone.
[[nodiscard]] Result<> deleteFile(RestClient &rest, const QString &path);
/// Deletes the empty parent folders of `paths`, up to and including `top`.
void deleteEmptyFolders(RestClient &rest, const QStringList &paths, const QString &top);

/// Treats `NotFound` as success, as suits a deletion, and passes any other error on.
template <typename T>
[[nodiscard]] Result<> unlessMissing(const Result<T> &outcome)
{
    return outcome || outcome.error().kind == Error::Kind::NotFound ? Result<>() : fail(outcome.error());
}

} // namespace flowbench
