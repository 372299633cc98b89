#pragma once

#include "core/common/base/result.h"

#include <optional>
#include <stop_token>

namespace flowbench {

/// An entry of the system keychain. Each call blocks, and gives `Unavailable` where there is no secret service.
struct KeychainEntry {
    /// They are kept apart, so that no scenario can name a sign-in as its secret.
    enum class Shelf { Secrets, SignIns };

    Shelf shelf = Shelf::Secrets;
    QString name;

    [[nodiscard]] Result<std::optional<QByteArray>> read(const std::stop_token &stop) const;
    /// Goes on for a moment after a stop request.
    [[nodiscard]] Result<> write(const QByteArray &secret, const std::stop_token &stop) const;
    [[nodiscard]] Result<> remove(const std::stop_token &stop) const;
};

} // namespace flowbench
