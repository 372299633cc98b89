#pragma once

#include "core/common/base/result.h"

namespace flowbench {

/// The fields of a `multipart/form-data` body, by name.
[[nodiscard]] Result<QMap<QString, QByteArray>> readMultipart(const QByteArray &contentType, const QByteArray &body);

} // namespace flowbench
