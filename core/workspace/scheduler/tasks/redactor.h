#pragma once

#include "core/jobs/run_record.h"

namespace flowbench {

/// Hides the secrets that a task has read in what it shows.
class Redactor {
public:
    void add(const QString &secret);

    /// A secret may be split between the two.
    void append(QString &shown, const QString &text) const;
    [[nodiscard]] QString redacted(QString text) const;
    [[nodiscard]] RowSet redacted(RowSet table) const;
    [[nodiscard]] TaskError redacted(TaskError error) const;

private:
    [[nodiscard]] QString redactedFrom(const QString &text, qsizetype newFrom) const;

    QStringList m_secrets; ///< Longest first, since one may hold another.
};

} // namespace flowbench
