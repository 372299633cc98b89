#pragma once

#include "core/run/client/rest_client.h"

namespace flowbench {

/// The Jobs API 2.2.
class JobsClient {
public:
    explicit JobsClient(RestClient &rest) : m_rest(rest) {}

    /// `sandbox` is for the local workspace.
    [[nodiscard]] Result<qint64> createJob(const QJsonObject &settings, const QString &sandbox = {});
    [[nodiscard]] Result<> resetJob(qint64 jobId, const QJsonObject &settings);
    [[nodiscard]] Result<> deleteJob(qint64 jobId);
    /// `local` holds options for the local workspace. With an `idempotencyToken` (at most 64 characters), the call is
    /// retried if its response is lost.
    [[nodiscard]] Result<qint64> runNow(qint64 jobId, const TextMap &jobParameters, const QStringList &only = {},
                                        const QJsonObject &local = {}, const QString &idempotencyToken = {});
    /// Starts the first repair of a run that has ended, and returns the repair's id.
    [[nodiscard]] Result<qint64> repairRun(qint64 runId, const QStringList &tasks, const TextMap &jobParameters);
    /// Returns before the run has ended.
    [[nodiscard]] Result<> cancelRun(qint64 runId);

    /// A job run or a task run, with all its pages merged.
    [[nodiscard]] JsonResult run(qint64 runId, bool withResolvedValues = false);
    [[nodiscard]] JsonResult output(qint64 taskRunId);

private:
    RestClient &m_rest;
};

} // namespace flowbench
