#pragma once

#include "core/results/record/run_record.h"
#include "core/run/client/rest_client.h"

namespace flowbench {

/// Follows the update that one attempt of a pipeline task started. The API does not say which update that is, so this
/// takes the last one created while the attempt ran, preferring those started by a job.
class PipelineFollower {
public:
    /// Fills in the task's `pipeline`, and returns warnings. Fetches only the new events.
    [[nodiscard]] Result<QStringList> refresh(RestClient &rest, const QString &pipelineId, TaskRecord &task);

private:
    [[nodiscard]] Result<> readEvents(RestClient &rest, const QString &path);

    PipelineUpdate m_update;
};

} // namespace flowbench
