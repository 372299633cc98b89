#pragma once

#include "core/common/base/secret_text.h"

#include <memory>

namespace flowbench {

/// Spark's log. An error in it may quote a task's data, and so a secret.
class EngineLog {
public:
    explicit EngineLog(QString file) : m_file(std::move(file)) {}

    [[nodiscard]] const QString &file() const { return m_file; }

    /// Hides these from now on, and for a while after their sandbox has gone.
    void hide(const std::shared_ptr<const SecretScrub> &secrets);
    [[nodiscard]] QString hidden(QString text) const;
    /// A full file takes the place of the one before it.
    void append(const QString &entry);

private:
    QString m_file;
    QList<std::shared_ptr<const SecretScrub>> m_secrets; ///< Oldest first.
};

} // namespace flowbench
