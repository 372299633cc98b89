#pragma once

#include "core/common/base/result.h"

#include <QVariant>

namespace flowbench {

/// Returns a value from `settings.ini` in homeFolder(). `key` is, for example, `engine/small_data`.
[[nodiscard]] QVariant setting(const QString &key, const QVariant &fallback);

/// Returns the user name that the local workspace uses for the current user.
[[nodiscard]] QString localUser();

[[nodiscard]] Result<> writeSettings(const QVariantMap &values);

} // namespace flowbench
