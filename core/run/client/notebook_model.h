#pragma once

#include "core/results/record/run_record.h"

#include <QJsonObject>

namespace flowbench {

/// Reads the cells that ran from a `runs/export` response. Leaves out `exitValue`, which looks like printed text there.
[[nodiscard]] Result<QList<Cell>> readExportedCells(const QJsonObject &exported,
                                                    const std::optional<QString> &exitValue);

} // namespace flowbench
