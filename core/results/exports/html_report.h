#pragma once

#include "core/results/exports/test_result.h"

namespace flowbench {

/// One page without scripts, which loads nothing. `coverage` may be null; its paths are shown from the folder `root`.
[[nodiscard]] QByteArray htmlReport(const QList<TestResult> &tests, const Coverage *coverage, const QString &root);

} // namespace flowbench
