#pragma once

#include "core/run/client/rest_client.h"

namespace flowbench {

/// Returns the ids of all objects with this name. `kind` is the key of a variable's `lookup`, like `warehouse`. Blocks.
[[nodiscard]] Result<QStringList> lookUp(RestClient &rest, const QString &kind, const QString &name);

/// Returns the SCIM records of the service principals whose `attribute` equals `value`. Blocks.
[[nodiscard]] Result<QJsonArray> servicePrincipalsWith(RestClient &rest, const QString &attribute,
                                                       const QString &value);

} // namespace flowbench
