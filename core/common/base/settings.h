#pragma once

#include "core/common/base/result.h"

#include <QVariant>

namespace flowbench {

/// A value of `settings.ini` in the home folder, such as `engine/small_data`.
[[nodiscard]] QVariant setting(const QString &key, const QVariant &fallback);

/// Who the local workspace takes the user to be.
[[nodiscard]] QString localUser();

[[nodiscard]] Result<> writeSettings(const QVariantMap &values);

} // namespace flowbench
