#pragma once

#include "core/client/rest_client.h"
#include "core/jobs/run_record.h"

namespace flowbench {

/// `wanted`, or else one of the workspace's warehouses, a running one first. Blocks.
[[nodiscard]] Result<QString> chooseWarehouse(RestClient &rest, const QString &wanted);

/// SQL on a warehouse. A statement that fails is `BadInput`; a stop request cancels it. Blocks.
class Statements {
public:
    Statements(RestClient &rest, QString warehouseId, std::stop_token stop);

    /// Cells and type names are spelt as in a local run. Rows past the limit set `truncated`.
    [[nodiscard]] Result<RowSet> query(const QString &text, qsizetype rowLimit = 1000);
    /// Nothing when there is no such table.
    [[nodiscard]] Result<std::optional<TableSummary>> describe(const QString &table);

private:
    RestClient &m_rest;
    QString m_warehouseId;
    std::stop_token m_stop;
};

} // namespace flowbench
