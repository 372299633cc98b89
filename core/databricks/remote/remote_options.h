#pragma once

#include "core/common/base/text.h"

#include <functional>
#include <memory>
#include <stop_token>

#include <QStringList>

namespace flowbench {

/// The compute to use instead of the job's own.
struct ComputeChoice {
    QString performanceTarget; ///< For serverless compute: `STANDARD` or `PERFORMANCE_OPTIMIZED`.
    QString clusterId;
    bool isSingleNode = false;
};

class SharedDeploys;

/// Lets the scenarios of one suite share a deploy.
[[nodiscard]] std::shared_ptr<SharedDeploys> shareDeploys();

/// Returns whether a deploy may delete these resources, each given as `KIND.KEY`. It is called on the run's thread. If
/// the function is unset, deletions are refused.
using DeletionConsent = std::function<bool(const QStringList &resources, const std::stop_token &stop)>;

/// How to run on the workspace of a profile.
struct RemoteOptions {
    QString profile;
    QString catalog;     ///< The scratch schema's catalog. Defaults to the workspace's default catalog.
    QString warehouseId; ///< For `expect.tables` and `queries`; by default the profile's, the job's, or any.
    ComputeChoice compute;
    bool acceptsStaleReads = false;
    bool confirmsProduction = false;
    std::function<QString()> selectedTask; ///< Names the task whose output to fetch first. Called on the run's thread.
    std::shared_ptr<SharedDeploys> deploys;
    bool deploysAnyTarget = false; ///< If false, only a target in development mode is deployed.
    DeletionConsent confirmsDeletions;

    /// Returns `warehouseId`, or else the profile's warehouse, which may be empty too.
    [[nodiscard]] QString chosenWarehouse() const;
};

} // namespace flowbench
