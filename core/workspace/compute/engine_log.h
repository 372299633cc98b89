#pragma once

#include "core/common/base/secret_text.h"

#include <memory>

namespace flowbench {

/// Spark's log. An error in it may quote a task's data, and so a secret.
class EngineLog {
public:
    explicit EngineLog(QString file) : m_file(std::move(file)) {}

    [[nodiscard]] const QString &file() const { return m_file; }

    /// Redacts these secrets from now on, and for a while after their sandbox is deleted.
    void hide(const std::shared_ptr<const SecretRedactor> &secrets);
    [[nodiscard]] QString hidden(QString text) const;
    /// Appends the redacted entry. A full log is rotated first, and only one older file is kept.
    void append(const QString &entry);

private:
    QString m_file;
    QList<std::shared_ptr<const SecretRedactor>> m_secrets; ///< Oldest first.
};

} // namespace flowbench
