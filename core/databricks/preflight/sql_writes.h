#pragma once

#include <QStringList>

namespace flowbench::preflight {

struct SqlWrite {
    enum class Kind {
        Known,      ///< `target` is a name or path.
        Unknown,    ///< `target` has the statement's first words.
        Unreadable, ///< `target` says why.
    };

    QString target;
    Kind kind = Kind::Known;
};

/// Returns what each SQL text changes outside `schema`, a `catalog.schema`. The texts of one inner list share a
/// session. The result has one entry for each text, in order. Starts Python once. Blocks.
[[nodiscard]] QList<QList<SqlWrite>> writesOutside(const QString &schema, const QList<QStringList> &sessions);

} // namespace flowbench::preflight
