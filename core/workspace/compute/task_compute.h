#pragma once

#include "core/workspace/compute/compute.h"

#include <QJsonArray>

namespace flowbench {

/// What the cluster, serverless environment or warehouse of a task means locally.
struct TaskCompute {
    bool isServerless = false; ///< Also true for a SQL warehouse.
    QJsonObject cluster;
    QJsonObject environment; ///< The `spec` of its serverless environment.
    QJsonArray libraries;    ///< The task's libraries, plus those that upstream tasks left on the same cluster.
    int pythonMinor = 0;
    TextMap sparkSettings;
    TextMap variables; ///< The cluster's `spark_env_vars`.
    QString runtimeVersion;
    Notices notices;
};

/// Asks `observer` for the secrets that the settings refer to.
[[nodiscard]] TaskCompute computeOf(const CodeTask &task, TaskObserver &observer);

} // namespace flowbench
