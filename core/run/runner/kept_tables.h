#pragma once

#include "core/results/record/run_record.h"

#include <memory>
#include <mutex>
#include <stop_token>

namespace flowbench {

class SnapshotSandbox;

/// A kept run's data at the end of a step or of one of its tasks. Statements work on a copy, which lasts as long as
/// this.
class KeptTables {
public:
    /// A `task` that has no snapshot stands for the step.
    KeptTables(QString run, qsizetype step, QString task);
    /// The copy is deleted on a thread of the pool, which has to finish while the application still exists.
    ~KeptTables();
    Q_DISABLE_COPY_MOVE(KeptTables)

    /// Gives the last result. Blocks.
    [[nodiscard]] Result<RowSet> query(const QString &sql, const std::stop_token &stop);

private:
    QString m_run;
    qsizetype m_step;
    QString m_task;
    std::mutex m_turn;
    std::unique_ptr<SnapshotSandbox> m_sandbox;
};

/// One part of a name, in backticks where SQL needs them.
[[nodiscard]] QString quotedSqlName(QString name);

/// Of a table, or of a path.
[[nodiscard]] QString queryForAllOf(QString name);

} // namespace flowbench
