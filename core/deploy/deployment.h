#pragma once

#include "core/base/process.h"
#include "core/bundle/bundle.h"

namespace flowbench {

struct Task;

/// A bundle made ready for a workspace: what `databricks bundle deploy` would upload.
struct Deployment {
    TextMap files; ///< Workspace path to the absolute local file: synced files and built artifacts.
    QMap<QString, QStringList> libraries; ///< The workspace paths that each local library's pattern stands for.
    QStringList schemas;                  ///< `catalog.schema` of the bundle's schema resources.
    QStringList volumes;                  ///< `catalog.schema.volume` of its volume resources.
    /// When a job has a `git_source`: where the bundle's repository is among `files`, and its synced files in that.
    QString checkoutPath;
    QString checkoutFilePath;
};

/// The keys of the bundle's jobs that these settings start through Run Job tasks, loop bodies included.
[[nodiscard]] QStringList calledJobs(const QJsonObject &settings);
/// Likewise for one task, without its loop body.
[[nodiscard]] QStringList jobsCalledBy(const Task &task);

/// Lists the synced files and, when one of `jobs` (their settings) uses a local library, builds the artifacts in a
/// copy. Never writes in the bundle's folder. Blocks. A failed build is `BadInput`.
[[nodiscard]] Result<Deployment> prepareDeployment(const Bundle &bundle, const QList<QJsonObject> &jobs,
                                                   const ProgressSink &progress, const std::stop_token &stop);

struct DeployedJob {
    QJsonObject settings; ///< The body of `jobs/create`.
    QStringList warnings; ///< One for each stand-in id.
};

/// Resolves what only a deploy can in the settings of job `key`: `${resources...}`, lookups and local libraries.
/// `jobIds` holds the jobs created so far; any other id gets a stand-in. A bad reference, or a library
/// without a match, is `BadInput` with its place.
[[nodiscard]] Result<DeployedJob> deployedJob(const Bundle &bundle, const Deployment &deployment, const QString &key,
                                              const QJsonObject &settings, const QMap<QString, qint64> &jobIds);

} // namespace flowbench
