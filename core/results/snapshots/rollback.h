#pragma once

#include "core/results/snapshots/journal.h"

#include <QSet>

namespace flowbench {

/// Takes back the work of some tasks of one run, and leaves that of the others.
class Rollback {
public:
    /// The snapshots after `step` are dropped.
    Rollback(Journal journal, int step);

    /// The journal, ending with a snapshot in which only the `kept` tasks have run. It is a `Conflict` when there is
    /// no such state, as after a kept and an undone task wrote one table side by side.
    [[nodiscard]] Result<Journal> keeping(const QSet<QString> &kept) const;

private:
    /// One time that a task ran. A repair adds another.
    struct Span {
        QString task;
        qsizetype start = 0;
        qsizetype end = std::numeric_limits<qsizetype>::max();
        QSet<QString> touchedUnits;
    };

    void findSpans();
    void findWriters();
    [[nodiscard]] QString unitOf(const QString &path) const;
    [[nodiscard]] static bool hasTouched(const Span &span, const QString &unit);

    Journal m_journal;
    int m_step;
    QSet<QString> m_tableFolders; ///< What is in one goes back as a whole. Any other file is a unit of its own.
    QList<Span> m_spans;
    QSet<qsizetype> m_undoneSpans;
    QMap<QString, QSet<qsizetype>> m_writers; ///< The spans in which each unit was changed.
};

} // namespace flowbench
