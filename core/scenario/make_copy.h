#pragma once

#include "core/bundle/bundle.h"
#include "core/jobs/job.h"
#include "core/scenario/scenario.h"

namespace flowbench {

struct CopyProblem {
    Diagnostic diagnostic;
    JsonPath field; ///< In the scenario, such as {"params", "day"}; empty when the fault is the bundle's.
};

struct JobCopy {
    QJsonObject settings; ///< Its tasks stand in the same order as the job's.
    TextMap jobParameters;
    QList<CopyProblem> problems; ///< With an error the copy must not run; it holds the changes that could be made.

    [[nodiscard]] Diagnostics diagnostics() const;
};

/// The job as the scenario wants it. Pure: it reads no file and no clock.
[[nodiscard]] JobCopy makeCopy(const Bundle &bundle, const Scenario &scenario, const ScenarioPlaces &places = {});

struct TriggerReference {
    QString path;    ///< A key of Scenario::trigger.
    QString example; ///< A value to start from.
    bool required = false;
};

/// The `{{job.trigger...}}` values that the job reads.
[[nodiscard]] QList<TriggerReference> triggerReferences(const Job &job);

} // namespace flowbench
