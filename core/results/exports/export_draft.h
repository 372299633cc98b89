#pragma once

#include "core/model/scenario/make_copy.h"
#include "core/model/scenario/scenario_keys.h"
#include "core/results/exports/export.h"

namespace flowbench {

/// What each kind of export works on.
struct ExportDraft {
    const Bundle &bundle;
    const Scenario &scenario;
    const ExportOptions &options;
    ScenarioSpec spec; ///< With `${scratch}` as written; `copy.spec` has it replaced.
    JobCopy copy;
    QStringList omissions;
    QStringList remarks; ///< How it differs from a local run, although it lacks nothing.

    void omit(const JsonPath &field, const QString &reason);
    /// Omits each key that is set, and that this column of scenarioKeys() says the export cannot express.
    void omitUnsupportedKeys(KeySupport ScenarioKey::*column);
    /// The scenario's name, with only what an identifier can have.
    [[nodiscard]] QString identifier() const;
    /// Lines that start with #: the omissions, the origin and the remarks.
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
