#pragma once

#include "core/results/record/dbt_result.h"
#include "core/run/client/rest_client.h"

namespace flowbench {

/// Follows the nodes of a dbt task on the local workspace, asking only for what is new.
class DbtProgress {
public:
    [[nodiscard]] Result<DbtResult> refresh(RestClient &rest, qint64 taskRunId);

private:
    DbtResult m_result;
    QHash<QString, qsizetype> m_rows;
    qsizetype m_seen = 0;
    int m_command = 0;
};

} // namespace flowbench
