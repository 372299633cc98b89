#pragma once

#include "core/workspace/rest/router.h"

#include <QDateTime>

namespace flowbench {

class Scheduler;
class TaskRun;

/// The header that the link to a dbt task's archive needs.
inline constexpr QStringView artifactsHeader = u"x-ms-version";

/// Reduces the local workspace's responses about runs to what Databricks would report at this moment.
class RunResponseFilter {
public:
    /// A run shows as pending for this long after its start, and as terminating for this long after its end.
    static constexpr qint64 lagMs = 250;

    explicit RunResponseFilter(const Scheduler &scheduler) : m_scheduler(scheduler) {}

    [[nodiscard]] QJsonObject run(QJsonObject json) const;
    [[nodiscard]] QJsonObject output(QJsonObject json) const;
    [[nodiscard]] ApiResult exported(qint64 runId, const QJsonObject &json) const;

private:
    [[nodiscard]] QJsonObject delayed(QJsonObject json, qint64 jobId) const;
    [[nodiscard]] bool showsAsEnded(const TaskRun &run) const;

    const Scheduler &m_scheduler;
    qint64 m_shownMs = QDateTime::currentMSecsSinceEpoch() - lagMs;
};

} // namespace flowbench
