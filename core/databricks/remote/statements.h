#pragma once

#include "core/run/client/rest_client.h"
#include "core/results/record/run_record.h"
#include "core/databricks/remote/sql_types.h"

namespace flowbench {

/// `wanted`, or else one of the workspace's warehouses, a running one first. Blocks.
[[nodiscard]] Result<QString> chooseWarehouse(RestClient &rest, const QString &wanted);

/// SQL on a warehouse. A statement that fails is `BadInput`; a stop request cancels it. Blocks.
class Statements {
public:
    Statements(RestClient &rest, QString warehouseId, std::stop_token stop);

    /// One statement. Cells and type names are spelt as in a local run. Rows past the limit set `truncated`.
    [[nodiscard]] Result<RowSet> query(const QString &text, qsizetype rowLimit = 1000);
    /// Nothing when there is no such table.
    [[nodiscard]] Result<std::optional<TableSummary>> describe(const QString &table);
    /// Its columns, as the fields of a struct. Nothing when there is no such table.
    [[nodiscard]] Result<std::optional<SqlType>> rowType(const QString &table);

private:
    /// Gives the last answer, that of a statement that has succeeded.
    [[nodiscard]] JsonResult execute(const QString &text, qsizetype rowLimit);
    void cancel(const QString &id);

    RestClient &m_rest;
    QString m_warehouseId;
    std::stop_token m_stop;
};

} // namespace flowbench
