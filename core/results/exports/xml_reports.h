#pragma once

#include "core/results/exports/test_result.h"

namespace flowbench {

/// `htmlReport` is the address of the report that each test links to; it may be empty.
[[nodiscard]] QByteArray junitXml(const QList<TestResult> &tests, const QString &htmlReport);
/// File paths in the report are relative to `root`.
[[nodiscard]] QByteArray coberturaXml(const Coverage &coverage, const QString &root);

} // namespace flowbench
