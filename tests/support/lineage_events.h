#pragma once

#include "core/results/lineage/event.h"

namespace flowbench::test {

/// An event with the run id and the parent that its coordinates call for, unless `runId` says otherwise.
inline QJsonObject lineageEvent(const QString &name, const QString &type, const Coordinates &place,
                                const QString &runId = {})
{
    const Coordinates above{place.jobRunId, place.repair, place.loopRunId};
    const QJsonObject facets{{"flowbench_run", place.json()},
                             {"parent", QJsonObject{{"run", QJsonObject{{"runId", above.runId()}}}}}};
    return {{"eventType", type},
            {"eventTime", "2026-01-02T03:04:05.678Z"},
            {"job", QJsonObject{{"namespace", "flowbench"}, {"name", name}}},
            {"run", QJsonObject{{"runId", runId.isEmpty() ? place.runId() : runId}, {"facets", facets}}}};
}

} // namespace flowbench::test
