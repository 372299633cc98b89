#pragma once

#include "core/model/bundle/bundle.h"

namespace flowbench {

/// What `${workspace.current_user...}` stands for.
struct WorkspaceUser {
    QString name;
    QString displayName;
    QString id;
};

/// Like loadBundle(), for this user instead of the one that `options` names.
[[nodiscard]] Bundle loadBundleAs(const WorkspaceUser &user, const LoadOptions &options, const std::stop_token &stop);

} // namespace flowbench
