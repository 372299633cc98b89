#pragma once

#include "core/common/base/result.h"

#include <QUrl>

namespace flowbench {

/// The `run_page_url` that a workspace gave if it is on `host`, and else that run's page there.
[[nodiscard]] QString runPageOn(const QUrl &host, const QString &given, qint64 jobId, qint64 runId);

/// Reads a run's id, or the address of its page, which has to be on `host`.
[[nodiscard]] Result<qint64> runIdIn(const QString &idOrUrl, const QUrl &host);

} // namespace flowbench
