#pragma once

#include "core/results/record/run_record.h"

namespace flowbench {

/// Each field lists the keys of events, such as `orders.load.event.start`, that are exempt from a lifecycle rule.
struct IntegrityExceptions {
    QStringList repeatedStart;
    QStringList correctedEnd;
    QStringList unstartedEnd;
};

/// Returns the events' violations of the rules for run ids and lifecycles. A fault's path is the event's job name.
[[nodiscard]] QList<Mismatch> integrityFaults(const QList<QJsonValue> &events, const IntegrityExceptions &exceptions);

} // namespace flowbench
