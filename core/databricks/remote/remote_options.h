#pragma once

#include "core/common/base/text.h"

#include <functional>
#include <memory>
#include <stop_token>

#include <QStringList>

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

/// Whether a deploy may delete these resources, each as `KIND.KEY`. Asked from the run's thread; without one, it may
/// not.
using DeletionConsent = std::function<bool(const QStringList &resources, const std::stop_token &stop)>;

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
    bool deploysAnyTarget = false; ///< Otherwise only one in development mode is deployed.
    DeletionConsent confirmsDeletions;
};

} // namespace flowbench
