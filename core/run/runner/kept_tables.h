#pragma once

#include "core/results/record/run_record.h"

#include <memory>
#include <mutex>
#include <stop_token>

namespace flowbench {

class SnapshotSandbox;

/// Runs SQL on a kept run's data as of the end of a step or task. Statements work on a copy of the data, which lasts as
/// long as this object.
class KeptTables {
public:
    /// If `task` has no snapshot, the data at the end of the step is used.
    KeptTables(QString run, qsizetype step, QString task);
    /// The copy is deleted on a thread of the pool, which has to finish while the application still exists.
    ~KeptTables();
    Q_DISABLE_COPY_MOVE(KeptTables)

    /// Runs `sql`, and returns the result of its last statement. Blocks.
    [[nodiscard]] Result<RowSet> query(const QString &sql, const std::stop_token &stop);
    /// Runs the queries side by side. The record has each one's rows under its name, or else a failure.
    [[nodiscard]] Result<RunRecord> answer(const TextMap &queries, const std::stop_token &stop);

private:
    QString m_run;
    qsizetype m_step;
    QString m_task;
    std::mutex m_turn;
    std::unique_ptr<SnapshotSandbox> m_sandbox;
};

/// One part of a name, in backticks where SQL needs them.
[[nodiscard]] QString quotedSqlName(QString name);

[[nodiscard]] QString quotedSqlText(QString text);
[[nodiscard]] QString quotedTableName(const QString &name);

/// Returns a `SELECT *` query for a table name or a file path.
[[nodiscard]] QString queryForAllOf(const QString &name);

} // namespace flowbench
