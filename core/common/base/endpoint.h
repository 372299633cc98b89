#pragma once

#include "core/common/base/result.h"

#include <QUrl>

namespace flowbench {

/// How to reach the local workspace. It writes this into a file that only the user can read.
struct Endpoint {
    QUrl url;
    QByteArray token;
    qint64 processId = 0;
    QString build; ///< See buildOf().
};

/// The local workspace's folder in the home folder.
[[nodiscard]] QString workspaceFolder();
/// What the workspace in that folder keeps across restarts.
[[nodiscard]] QString workspaceStateFile(const QString &folder = workspaceFolder());

/// Held for as long as a workspace runs in that folder.
[[nodiscard]] QString workspaceLockFile();

[[nodiscard]] Result<Endpoint> readEndpoint();
[[nodiscard]] Result<> writeEndpoint(const Endpoint &endpoint);
void removeEndpoint();

/// Tells one build of a program from another, so that a client can replace a workspace that is out of date.
[[nodiscard]] QString buildOf(const QString &program);

/// For a link that opens without a token.
[[nodiscard]] QByteArray signatureOf(const QString &text, const QByteArray &key);

/// The time that it takes does not tell how much of a guess was right.
[[nodiscard]] bool isSameToken(const QByteArray &known, const QByteArray &given);

} // namespace flowbench
