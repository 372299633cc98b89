#pragma once

#include "core/results/exports/test_result.h"

namespace flowbench {

/// Returns one self-contained page without scripts. `coverage` may be null; its paths are shown relative to `root`.
[[nodiscard]] QByteArray htmlReport(const QList<TestResult> &tests, const Coverage *coverage, const QString &root);

} // namespace flowbench
