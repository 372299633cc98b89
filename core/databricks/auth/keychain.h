#pragma once

#include "core/common/base/result.h"

#include <optional>
#include <stop_token>

namespace flowbench {

/// An entry in the system keychain. Each call blocks, and returns `Unavailable` if there is no secret service.
struct KeychainEntry {
    /// Secrets and sign-ins are stored apart, so that a scenario cannot read a sign-in as a secret.
    enum class Category { Secrets, SignIns };

    Category category = Category::Secrets;
    QString name;

    [[nodiscard]] Result<std::optional<QByteArray>> read(const std::stop_token &stop) const;
    /// After a stop request, the write gets two more seconds to finish.
    [[nodiscard]] Result<> write(const QByteArray &secret, const std::stop_token &stop) const;
    [[nodiscard]] Result<> remove(const std::stop_token &stop) const;
};

} // namespace flowbench
