#pragma once

#include "core/deploy/deployment.h"
#include "core/runner/given.h"
#include "core/runner/job_copies.h"
#include "core/runner/run_site.h"

namespace flowbench {

/// The sandbox of a finished scenario, and what has happened in it.
struct KeptData {
    SiteAddress address;
    ResourceIds ids; ///< Of all but the copy itself.
    qint64 ownJobId = 0;
    QJsonObject settings;
    QByteArrayList fingerprints; ///< Of the steps that ran.
    QList<RunRecord> records;    ///< Likewise.
    std::shared_ptr<const SiteAddress> lease;
};

/// When the last owner lets go, the sandbox is deleted on a thread of the pool.
[[nodiscard]] std::shared_ptr<const SiteAddress> leaseSandbox(const SiteAddress &address);

/// For each step, a digest of all that it depends on: the jobs, their files and its own inputs.
[[nodiscard]] QByteArrayList stepFingerprints(const Scenario &scenario, const JobCopies &copies,
                                              const Deployment &deployment, const QList<Given> &givens);

} // namespace flowbench
