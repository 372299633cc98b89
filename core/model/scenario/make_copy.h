#pragma once

#include "core/model/bundle/bundle.h"
#include "core/model/jobs/forecast.h"
#include "core/model/scenario/lineage_check.h"
#include "core/model/scenario/scenario_spec.h"
#include "core/results/record/run_record.h"

namespace flowbench {

struct CopyProblem {
    Diagnostic diagnostic;
    JsonPath field; ///< In the scenario, such as {"params", "day"}; empty when the fault is the bundle's.
};

/// One run of the copy: the scenario's first, or an entry of `then`.
struct RunStep {
    JsonPath field; ///< Where its keys are in the scenario.
    QString name;
    QJsonObject settings; ///< The copy's for this run: with its refresh options, dbt commands and inlined queries.
    TextMap queryFiles;   ///< The text of those queries, by workspace path.
    TextMap parameters;
    QStringList only; ///< For `run-now`, with the stubs that the selected tasks need.
    GivenSpec given;
    TextMap queries;
    QJsonObject expect;
    LineageCheck lineage;
    QHash<QString, Forecast> forecasts; ///< For the tasks that the copy has.
};

struct Stub {
    std::optional<RowSet> rows;
    TextMap values; ///< As JSON text.
    bool alwaysFails = false;
};

struct JobCopy {
    QJsonObject settings; ///< For the first run.
    Job original;         ///< As the bundle has it.
    Job outline;          ///< As `settings`, but with every task of the job, and with stubbed ones of their own kind.
    QMap<QString, Stub> stubs;
    QMap<QString, QJsonObject> pipelines; ///< By key: those that any job of the scenario uses.
    QList<RunStep> steps;
    ScenarioSpec spec;                  ///< With `${scratch}` replaced.
    QHash<QString, Forecast> forecasts; ///< Of the first run, for each task of `outline`.
    QList<CopyProblem> problems; ///< With an error the copy must not run; it holds the changes that could be made.

    [[nodiscard]] Diagnostics diagnostics() const;
};

/// The bundle's job that the scenario runs. For a pipeline alone, it is a job with one task of the pipeline's key.
[[nodiscard]] Job originalJob(const Bundle &bundle, const Scenario &scenario);
/// Where a value of that job was written.
[[nodiscard]] SourceLocation locateInOriginal(const Bundle &bundle, const Scenario &scenario, const JsonPath &path);

/// The job as the scenario wants it. Pure: it reads no file and no clock.
[[nodiscard]] JobCopy makeCopy(const Bundle &bundle, const Scenario &scenario);
/// Quicker for a caller that still has the `original` of an earlier copy of the job from this bundle.
[[nodiscard]] JobCopy makeCopy(const Bundle &bundle, const Scenario &scenario, const Job &original);

/// Where a workspace holds the notebooks that Flowbench adds to a run.
[[nodiscard]] QString helperFolder(const Bundle &bundle, const Scenario &scenario);
/// The start of the names of the parameters and task values that those use.
inline constexpr QStringView helperPrefix = u"flowbench_";

/// Those of a step's `given`, as the REST API gives them.
[[nodiscard]] QJsonArray givenQueries(const GivenSpec &given);
[[nodiscard]] QJsonArray givenAlerts(const GivenSpec &given);

struct TriggerReference {
    QString path;    ///< A key under `trigger`.
    QString example; ///< A value to start from.
    bool required = false;
};

/// The `{{job.trigger...}}` values that the job reads.
[[nodiscard]] QList<TriggerReference> triggerReferences(const Job &job);
[[nodiscard]] bool readsBackfill(const Job &job);
/// What the scenario sets, by path without backticks. A path may be written with dots or as nested maps.
[[nodiscard]] QMap<QString, JsonPath> triggerFields(const Scenario &scenario);

} // namespace flowbench
