#pragma once

#include "core/common/base/result.h"

#include <QByteArray>

namespace flowbench {

// Encrypts data that holds secrets. The key is in the user's configuration folder, apart from Flowbench's home folder.

/// Encrypts `content`, and creates the key on first use.
[[nodiscard]] Result<QByteArray> sealed(const QByteArray &content);
/// Decrypts `stored`. Data that is not encrypted is returned unchanged.
[[nodiscard]] Result<QByteArray> unsealed(const QByteArray &stored);
[[nodiscard]] bool isSealed(const QByteArray &stored);

} // namespace flowbench
