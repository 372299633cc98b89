#pragma once

#include "core/common/base/result.h"

#include <QUrl>

namespace flowbench {

/// How to reach the local workspace. The workspace writes this to a file that only the user can read.
struct Endpoint {
    QUrl url;
    QByteArray token;
    qint64 processId = 0;
    QString build; ///< See buildOf().
};

/// The local workspace's folder in the home folder.
[[nodiscard]] QString workspaceFolder();
/// The SQLite file with the state that the workspace in `folder` keeps across restarts.
[[nodiscard]] QString workspaceStateFile(const QString &folder = workspaceFolder());

/// The lock file that a running workspace holds in workspaceFolder().
[[nodiscard]] QString workspaceLockFile();

[[nodiscard]] Result<Endpoint> readEndpoint();
[[nodiscard]] Result<> writeEndpoint(const Endpoint &endpoint);
void removeEndpoint();

/// Returns an id for this build of `program`, so that a client can replace a workspace that is out of date.
[[nodiscard]] QString buildOf(const QString &program);

/// Returns the HMAC-SHA256 of `text` in hex, to sign a link that opens without a token.
[[nodiscard]] QByteArray signatureOf(const QString &text, const QByteArray &key);

/// Compares hashes of the tokens, so that the time taken does not reveal how much of a guess was right.
[[nodiscard]] bool isSameToken(const QByteArray &known, const QByteArray &given);

} // namespace flowbench
