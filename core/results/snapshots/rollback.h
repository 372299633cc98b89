#pragma once

#include "core/results/snapshots/journal.h"

#include <QSet>

namespace flowbench {

/// Undoes the data changes of some tasks of a run, and keeps those of the others.
class Rollback {
public:
    /// The snapshots after `step` are dropped.
    Rollback(Journal journal, int step);

    /// Returns the journal plus a final snapshot in which only the `kept` tasks have run. Returns `Conflict` if there
    /// is no such state, as when a kept and an undone task wrote the same table concurrently.
    [[nodiscard]] Result<Journal> keeping(const QSet<QString> &kept) const;

private:
    /// One execution of a task, as a range of snapshots. A repair adds another.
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
    QSet<QString> m_tableFolders; ///< Each is rolled back as one unit. Any other file is a unit of its own.
    QList<Span> m_spans;
    QSet<qsizetype> m_undoneSpans;
    QMap<QString, QSet<qsizetype>> m_writers; ///< The spans in which each unit was changed.
};

} // namespace flowbench
