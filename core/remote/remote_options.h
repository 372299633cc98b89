#pragma once

#include "core/base/text.h"

#include <functional>
#include <memory>

namespace flowbench {

/// In place of the job's own compute.
struct ComputeChoice {
    QString performanceTarget; ///< Of serverless compute: `STANDARD` or `PERFORMANCE_OPTIMIZED`.
    QString clusterId;
    bool isSingleNode = false;
};

class SharedDeploys;

/// Lets the scenarios of one suite share a deploy.
[[nodiscard]] std::shared_ptr<SharedDeploys> shareDeploys();

/// How to run on the workspace of a profile.
struct RemoteOptions {
    QString profile;
    QString catalog;     ///< Of the scratch schema; by default the workspace's own.
    QString warehouseId; ///< For `expect.tables` and `queries`; by default the profile's, the job's, or any.
    ComputeChoice compute;
    bool acceptsStaleReads = false;
    bool confirmsProduction = false;
    std::function<QString()> selectedTask; ///< Whose output to fetch first. Asked from the run's thread.
    std::shared_ptr<SharedDeploys> deploys;
};

} // namespace flowbench
