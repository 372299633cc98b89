#pragma once

#include "core/run/client/rest_client.h"
#include "core/results/record/run_record.h"

namespace flowbench {

/// Follows the update that one attempt of a pipeline task started. No workspace tells which that is, so it is the
/// last one that was created while the attempt ran, by a job if there is such a one.
class PipelineFollower {
public:
    /// Fills in the task's `pipeline`, and gives warnings. Asks only for the events that are new.
    [[nodiscard]] Result<QStringList> refresh(RestClient &rest, const QString &pipelineId, TaskRecord &task);

private:
    [[nodiscard]] Result<> readEvents(RestClient &rest, const QString &path);

    PipelineUpdate m_update;
};

} // namespace flowbench
