#pragma once

#include "core/results/record/run_record.h"

#include <QJsonObject>

namespace flowbench {

// A record as the history stores it. Unlike the printed one, it keeps the order of columns and the spelling of values.

[[nodiscard]] QJsonObject storedRecordJson(const RunRecord &record);
[[nodiscard]] RunRecord readStoredRecord(const QJsonValue &json);

} // namespace flowbench
