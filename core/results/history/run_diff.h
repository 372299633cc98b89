#pragma once

#include "core/results/history/history.h"

namespace flowbench {

struct DiffOptions {
    QStringList ignored; ///< `COLUMN`, `TABLE.COLUMN` with as much of the table's name as is needed, or a path's end.
    QStringList keys;    ///< `COLUMN,...` for every table that has them, or `TABLE=COLUMN,...`.

    [[nodiscard]] bool ignores(const QString &table, const QString &column) const;
    [[nodiscard]] bool ignoresPath(const QString &path) const;
    /// Empty when its rows are compared as multisets.
    [[nodiscard]] QStringList keyOf(const QString &table, const QStringList &columns) const;
};

struct Difference {
    QString section;
    QString path;
    std::optional<QString> before; ///< Nothing when that run lacks it.
    std::optional<QString> after;
    QString detail;             ///< A patch, or how many rows differ.
    std::optional<RowSet> rows; ///< The first that differ. Their first column says how.

    /// Changed code, settings and parameters are shown, but are no results.
    [[nodiscard]] bool counts() const;
};

/// A table that both runs have, and whose rows Spark has to compare.
struct TablePair {
    qsizetype step = 0;
    QString name;
    QString path; ///< In the record.
    QStringList columns;
    QStringList key;
    qint64 countBefore = 0;
    qint64 countAfter = 0;
};

struct RunDiff {
    QList<Difference> differences;
    QStringList unknown; ///< Why something could not be compared.
    QList<TablePair> pendingTables;

    [[nodiscard]] bool resultsDiffer() const { return std::ranges::any_of(differences, &Difference::counts); }
    [[nodiscard]] bool isEqual() const { return !resultsDiffer() && unknown.isEmpty() && pendingTables.isEmpty(); }
};

/// All but the rows of tables, which it leaves pending. An option that names nothing is `BadInput`. Blocks.
[[nodiscard]] Result<RunDiff> diffKeptRuns(History &history, const KeptRun &before, const KeptRun &after,
                                           const DiffOptions &options);

/// Likewise, for only the tables of a run's first two steps.
[[nodiscard]] Result<RunDiff> diffSteps(const RunRecord &record, const DiffOptions &options);

/// A unified diff of two files, under those labels. Blocks.
[[nodiscard]] QString patchBetween(const QString &before, const QString &after, const QStringList &labels);

[[nodiscard]] QString rowCountText(qint64 count);
/// Rows count as changed only when they have a key.
[[nodiscard]] QString changedRowsText(qint64 added, qint64 removed, std::optional<qint64> changed);

[[nodiscard]] QJsonObject diffJson(const RunDiff &diff);

} // namespace flowbench
