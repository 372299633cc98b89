#pragma once

#include "core/results/record/run_record.h"
#include "core/workspace/sandbox/sandbox.h"

namespace flowbench {

/// Hides a sandbox's secrets in what its tasks show.
class Redactor {
public:
    explicit Redactor(const Sandbox &sandbox);

    /// Returns a secret's value for a task, and redacts that value from then on.
    [[nodiscard]] QString secret(const QString &scope, const QString &key);

    /// Appends `text` to `shown` and redacts it, including a secret that is split between the two.
    void append(QString &shown, const QString &text) const;
    [[nodiscard]] QString redacted(const QString &text) const { return m_scrub->hidden(text); }
    [[nodiscard]] RowSet redacted(RowSet table) const;
    [[nodiscard]] TaskError redacted(TaskError error) const;
    [[nodiscard]] QJsonValue redactedTexts(const QJsonValue &value) const;
    /// Redacts the strings in JSON text. Everything without a secret keeps its original formatting.
    [[nodiscard]] QString redactedJson(const QString &json) const;

private:
    std::shared_ptr<const QMap<QString, TextMap>> m_scopes;
    std::shared_ptr<SecretRedactor> m_scrub;
};

} // namespace flowbench
