#pragma once

#include "core/run/client/rest_client.h"

namespace flowbench {

/// The ids of all that have this name, for a `kind` of a variable's `lookup`, such as `warehouse`. Blocks.
[[nodiscard]] Result<QStringList> lookUp(RestClient &rest, const QString &kind, const QString &name);

/// The service principals, as SCIM gives them, whose `attribute` is `value`. Blocks.
[[nodiscard]] Result<QJsonArray> servicePrincipalsWith(RestClient &rest, const QString &attribute,
                                                       const QString &value);

} // namespace flowbench
