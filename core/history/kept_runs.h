#pragma once

#include "core/jobs/run_record.h"

#include <QJsonObject>

namespace flowbench {

/// What a run was made from.
struct RunOrigin {
    QString bundleRoot;
    QString target;
    QByteArray scenarioText;
    QJsonObject settings; ///< The copy's.
};

/// Ids sort by the time they were made.
[[nodiscard]] QString newRunId();

[[nodiscard]] QString keptRunFolder(const QString &id);

/// The record is written last, so a folder that has one is complete.
[[nodiscard]] Result<> keepRun(const RunRecord &record, const RunOrigin &origin);

} // namespace flowbench
