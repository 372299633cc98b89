#pragma once

#include "core/results/record/wire_json.h"
#include "core/run/client/dbt_progress.h"

namespace flowbench {

/// What the local workspace tells of an attempt beyond the Jobs API: live logs, cells, task values and dbt's progress.
class LocalDetail {
public:
    /// Reads it again. `attempt` is what the attempt's entry in its run tells.
    [[nodiscard]] Result<> refresh(RestClient &rest, const TaskRecord &attempt);
    /// Puts it in place of what the Jobs API told. A reused attempt is marked as reused from `watchedRunId`.
    void applyTo(TaskRecord &attempt, qint64 watchedRunId) const;
    [[nodiscard]] const AttemptDetail &latest() const { return m_detail; }

private:
    AttemptDetail m_detail;
    DbtProgress m_progress;
    DbtResult m_liveDbt;
};

/// The parameters of a local job run, with their references resolved.
[[nodiscard]] Result<TextMap> localJobParameters(RestClient &rest, qint64 runId);

} // namespace flowbench
