#pragma once

#include "core/common/base/result.h"

#include <QUrl>

namespace flowbench {

struct WorkspaceAddress {
    QUrl host; ///< Only the scheme, the host name, and a port other than the scheme's default.
    QString workspaceId;
    QString accountId;

    /// One host may serve many workspaces, so the workspace ids must match too if both addresses have one.
    [[nodiscard]] bool isSameWorkspace(const WorkspaceAddress &other) const;
    [[nodiscard]] QString text() const;
};

/// Accepts a bare host name, or the URL of any page of the workspace. Errors never quote the text.
[[nodiscard]] Result<WorkspaceAddress> readAddress(const QString &text);

/// Like readAddress(), but for a host that gets credentials: it rejects remote plain HTTP and account consoles.
[[nodiscard]] Result<WorkspaceAddress> readSignInAddress(const QString &text);

[[nodiscard]] QUrl originOf(const QUrl &url);

} // namespace flowbench
