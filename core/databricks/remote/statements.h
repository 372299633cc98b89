#pragma once

#include "core/databricks/remote/sql_types.h"
#include "core/results/record/run_record.h"
#include "core/run/client/rest_client.h"

namespace flowbench {

/// Returns `wanted` or, if that is empty, one of the workspace's warehouses, preferring a running one. Blocks.
[[nodiscard]] Result<QString> chooseWarehouse(RestClient &rest, const QString &wanted);

/// Runs SQL on a warehouse. A statement that fails returns `BadInput`, and a stop request cancels it. Calls block.
class Statements {
public:
    Statements(RestClient &rest, QString warehouseId, std::stop_token stop);

    /// Runs one statement. Cells and type names are formatted as in a local run. Rows past the limit set `truncated`.
    [[nodiscard]] Result<RowSet> query(const QString &text, qsizetype rowLimit = 1000);
    /// Returns the table's columns and row count, or nullopt if there is no such table.
    [[nodiscard]] Result<std::optional<TableSummary>> describe(const QString &table);
    /// Returns the table's columns as the fields of a struct, or nullopt if there is no such table.
    [[nodiscard]] Result<std::optional<SqlType>> rowType(const QString &table);

private:
    /// Submits the statement and polls until it ends. Returns the final response if it succeeded.
    [[nodiscard]] JsonResult execute(const QString &text, qsizetype rowLimit);
    void cancel(const QString &id);

    RestClient &m_rest;
    QString m_warehouseId;
    std::stop_token m_stop;
};

} // namespace flowbench
