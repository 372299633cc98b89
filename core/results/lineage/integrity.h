#pragma once

#include "core/results/record/run_record.h"

namespace flowbench {

/// Each lists the keys of events, such as `orders.load.event.start`, whose lifecycle may depart from the rule.
struct IntegrityExceptions {
    QStringList repeatedStart;
    QStringList correctedEnd;
    QStringList unstartedEnd;
};

/// How the events break the rules for run ids and lifecycles. A path is the name of an event's job.
[[nodiscard]] QList<Mismatch> integrityFaults(const QList<QJsonValue> &events, const IntegrityExceptions &exceptions);

} // namespace flowbench
