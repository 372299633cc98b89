#pragma once

#include "core/common/base/json.h"

namespace flowbench {

/// A model, seed, snapshot or test that dbt has started.
struct DbtNode {
    QString id;     ///< Its `unique_id`.
    QString status; ///< The status as dbt reports it, or `running`.
    QString message;
    std::optional<qint64> failures;
    double seconds = 0;
    QString path; ///< The path of its source in the workspace; empty for a node from a package.
    QString compiledSql;

    /// Reads an entry of `run_results.json`.
    [[nodiscard]] static DbtNode fromResult(const QJsonValue &result);

    [[nodiscard]] bool hasFailed() const
    {
        return status == u"error" || status == u"fail" || status == u"runtime error";
    }
    [[nodiscard]] bool hasPassed() const { return !hasFailed() && status != u"skipped" && status != u"running"; }

    bool operator==(const DbtNode &) const = default;
};

struct DbtResult {
    QList<DbtNode> nodes;  ///< From the last command that wrote results or, while the task runs, that had a node.
    QList<DbtNode> others; ///< The nodes of the other commands. Only the local workspace reports them.
    QString log;           ///< The end of `dbt.log`, once the task has ended.
    bool allPassed = false;
    QMap<QString, QByteArray> artifacts; ///< dbt's own files by path, for the history.
};

/// Returns the result in the JSON format of the run record.
[[nodiscard]] QJsonObject dbtJson(const DbtResult &result);

} // namespace flowbench
