#pragma once

#include "core/model/scenario/make_copy.h"
#include "core/model/scenario/scenario_keys.h"
#include "core/results/exports/export.h"

namespace flowbench {

/// The working state that all kinds of export share.
struct ExportDraft {
    const Bundle &bundle;
    const Scenario &scenario;
    const ExportOptions &options;
    ScenarioSpec spec; ///< With `${scratch}` as written; `copy.spec` has it replaced.
    JobCopy copy;
    QStringList omissions;
    QStringList remarks; ///< Ways in which the export differs from a local run, other than omissions.

    void omit(const JsonPath &field, const QString &reason);
    /// Records an omission for each key that is set and that this column of scenarioKeys() marks as unsupported.
    void omitUnsupportedKeys(KeySupport ScenarioKey::*column);
    /// Returns the scenario's name, reduced to the characters that an identifier allows.
    [[nodiscard]] QString identifier() const;
    /// Returns the `#` comment lines for the top of the file: the omissions, the scenario's name and the remarks.
    [[nodiscard]] QString header() const;
};

[[nodiscard]] QString pytestFile(ExportDraft &draft);
[[nodiscard]] Result<QString> ciWorkflow(ExportDraft &draft);

/// The bodies of `jobs/create`, and of `run-now` without the job's id.
struct RequestBodies {
    QJsonObject create;
    QJsonObject runNow;
};

[[nodiscard]] Result<RequestBodies> requestBodies(ExportDraft &draft, const ProgressSink &progress,
                                                  const std::stop_token &stop);
[[nodiscard]] QString bodiesText(ExportDraft &draft, const RequestBodies &bodies);
[[nodiscard]] QString airflowDag(ExportDraft &draft, const RequestBodies &bodies);

} // namespace flowbench
