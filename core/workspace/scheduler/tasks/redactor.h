#pragma once

#include "core/jobs/run_record.h"
#include "core/workspace/sandbox/sandbox.h"

namespace flowbench {

/// Hides the secrets that a sandbox's tasks have read in what they show.
class Redactor {
public:
    /// The sandbox's token counts as a secret.
    explicit Redactor(const Sandbox &sandbox);

    void add(const QString &secret);
    /// Gives a secret of the sandbox, and hides it from then on.
    [[nodiscard]] QString secret(const QString &scope, const QString &key);

    /// A secret may be split between the two.
    void append(QString &shown, const QString &text) const;
    [[nodiscard]] QString redacted(const QString &text) const { return redactedFrom(text, 0); }
    [[nodiscard]] RowSet redacted(RowSet table) const;
    [[nodiscard]] TaskError redacted(TaskError error) const;
    [[nodiscard]] QJsonValue redactedTexts(const QJsonValue &value) const;
    /// Without a secret in it, it stays as it was written.
    [[nodiscard]] QString redactedJson(const QString &json) const;

private:
    [[nodiscard]] QString redactedFrom(const QString &text, qsizetype newFrom) const;

    std::shared_ptr<const QMap<QString, TextMap>> m_scopes;
    std::shared_ptr<QStringList> m_secrets; ///< Longest first, since one may hold another.
};

} // namespace flowbench
