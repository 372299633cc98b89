#pragma once

#include "core/common/base/result.h"

namespace flowbench {

class RestClient;

// The files of a workspace, those in volumes too. Every call blocks, and its error names the path.

/// The path that a local file has once it is uploaded to `path`: a notebook loses its extension.
[[nodiscard]] QString uploadedPath(const QString &path, const QString &localFile);

/// Replaces what is there, and creates the folders above it.
[[nodiscard]] Result<> uploadFile(RestClient &rest, const QString &path, const QByteArray &content);
[[nodiscard]] Result<QByteArray> downloadFile(RestClient &rest, const QString &path);
/// One that is gone already is no error.
[[nodiscard]] Result<> deleteFile(RestClient &rest, const QString &path);
/// The folders above `paths` that hold nothing, up to and with `top`.
void deleteEmptyFolders(RestClient &rest, const QStringList &paths, const QString &top);

/// For a deletion, after which "not found" is as good as success.
template <typename T>
[[nodiscard]] Result<> unlessMissing(const Result<T> &outcome)
{
    return outcome || outcome.error().kind == Error::Kind::NotFound ? Result<>() : fail(outcome.error());
}

} // namespace flowbench
