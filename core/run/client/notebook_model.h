#pragma once

#include "core/results/record/run_record.h"

#include <QJsonObject>

namespace flowbench {

/// The cells that ran, from the answer of `runs/export`. `exitValue` is there among the results, and was not printed.
[[nodiscard]] Result<QList<Cell>> readExportedCells(const QJsonObject &exported,
                                                    const std::optional<QString> &exitValue);

} // namespace flowbench
