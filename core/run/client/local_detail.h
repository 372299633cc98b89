#pragma once

#include "core/results/record/wire_json.h"
#include "core/run/client/dbt_progress.h"

namespace flowbench {

/// The local workspace's extras for an attempt, beyond the Jobs API: live logs, cells, task values and dbt's progress.
class LocalDetail {
public:
    /// Fetches the detail again. `attempt` is the record built from the attempt's `runs/get` entry.
    [[nodiscard]] Result<> refresh(RestClient &rest, const TaskRecord &attempt);
    /// Overwrites the fields of `attempt` with the detail. A reused attempt is marked as reused from `watchedRunId`.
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
