#pragma once

#include "core/common/base/result.h"

#include <QUrl>

namespace flowbench {

struct WorkspaceAddress {
    QUrl host; ///< Only scheme, host and a port that is not the scheme's own.
    QString workspaceId;
    QString accountId;

    /// One host may serve many workspaces, so ids that both know must agree too.
    [[nodiscard]] bool isSameWorkspace(const WorkspaceAddress &other) const;
    [[nodiscard]] QString text() const;
};

/// Takes a bare host name, or any page of the workspace as a browser shows it. An error never quotes the text.
[[nodiscard]] Result<WorkspaceAddress> readAddress(const QString &text);

/// Like readAddress(), for a host that is to be sent a credential.
[[nodiscard]] Result<WorkspaceAddress> readSignInAddress(const QString &text);

[[nodiscard]] QUrl originOf(const QUrl &url);

} // namespace flowbench
