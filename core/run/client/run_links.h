#pragma once

#include "core/common/base/result.h"

#include <QUrl>

namespace flowbench {

/// Returns `given`, a `run_page_url`, if it is on `host`. Otherwise builds the URL of the run's page on `host`.
[[nodiscard]] QString runPageOn(const QUrl &host, const QString &given, qint64 jobId, qint64 runId);

/// Reads a run's id, or the address of its page, which has to be on `host`.
[[nodiscard]] Result<qint64> runIdIn(const QString &idOrUrl, const QUrl &host);

} // namespace flowbench
