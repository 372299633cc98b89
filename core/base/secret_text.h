#pragma once

#include "core/base/text.h"

namespace flowbench {

inline constexpr QStringView redactedMark = u"[REDACTED]";

/// Longest first, since one may hold another, and without those so short that they turn up anywhere by chance.
[[nodiscard]] QStringList searchableSecrets(QStringList secrets);

/// Hides `secrets`, and whatever looks like a Databricks token, a password in a URL or the signature of a link.
[[nodiscard]] QString withoutSecrets(QString text, const QStringList &secrets);

} // namespace flowbench
