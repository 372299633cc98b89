#pragma once

#include "core/run/client/rest_client.h"

namespace flowbench {

struct CurrentUser {
    QString name;
    QString displayName;
    QString id;
    QStringList groups;
};

/// Asks the workspace who is signed in. An answer without a name is an error.
[[nodiscard]] Result<CurrentUser> currentUser(RestClient &rest);

} // namespace flowbench
