#pragma once

#include "core/common/base/result.h"

#include <QByteArray>

namespace flowbench {

// Encrypts what holds secrets, with a key that is kept apart from the home folder, in the user's configuration folder.

/// Makes the key on first need.
[[nodiscard]] Result<QByteArray> sealed(const QByteArray &content);
/// What is not sealed stays as it is.
[[nodiscard]] Result<QByteArray> unsealed(const QByteArray &stored);
[[nodiscard]] bool isSealed(const QByteArray &stored);

} // namespace flowbench
