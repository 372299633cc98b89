#pragma once

#include "core/model/scenario/scenario_spec.h"
#include "core/model/scenario/shape.h"

namespace flowbench {

/// How far a run on Databricks, or one kind of export, can honour a key.
struct KeySupport {
    /// With `Partly`, the code of that run or export looks at the value, and reports what it cannot do.
    enum class Level { Undecided, Full, Partly, None };

    Level level = Level::Undecided;
    QString reason;    ///< For `None`, why the key is unsupported. A %1 stands for the key's path.
    QString onlyValue; ///< For `None`, the only value that is unsupported; empty when all are.
};

/// One key of a scenario. The check of a file, ScenarioSpec, the check before a run on Databricks, the exports and the
/// JSON Schema all read these rows. A test fails for a row that leaves a KeySupport `Undecided`.
struct ScenarioKey {
    /// A `Step` key may also stand in each entry of `then`. A `Given` key stands below `given`.
    enum class Scope { Scenario, Step, Given };
    enum Flag {
        NoFolderDefault = 1,  ///< The key says what one scenario tests, so a `flowbench.yml` may not have it.
        DoesNotAffectRun = 2, ///< Editing the key does not make the result of a run stale.
        RepeatedByTwice = 4,  ///< The second run of `--twice` has the key too.
        ReachesOtherJobs = 8, ///< The key also applies to child, set-up and teardown jobs.
    };
    using Target = std::tuple<ScenarioSpec &, StepSpec &, GivenSpec &>;
    using Reader = std::function<void(const Target &target, const yaml::Node &value)>;

    Scope scope;
    QString name;
    const char *help; ///< One sentence, which editors show.
    Shape shape;
    Reader read; ///< Null for a key that Scenario reads itself, such as `job`.
    KeySupport onDatabricks;
    KeySupport inPytest;
    KeySupport inRequests; ///< The `json` and `airflow` exports.
    QString byDefault;     ///< The default as it would be typed; empty when there is none.
    int flags = 0;

    /// Returns the key's path in a scenario, for the given step.
    [[nodiscard]] JsonPath fieldIn(qsizetype step) const;
};

[[nodiscard]] const QList<ScenarioKey> &scenarioKeys();
[[nodiscard]] QStringList keysWithFlag(ScenarioKey::Flag flag);

/// Returns the shape of a whole scenario file, or of a folder's defaults.
[[nodiscard]] const Shape &scenarioShape();
/// Returns errors for unknown keys and malformed values in a scenario or in folder defaults. It needs no job.
[[nodiscard]] QList<JobFault> shapeFaults(const yaml::Node &keys);
/// Returns an error, with the reason, for each key that the scenario sets and whose support in `column` is `None`.
[[nodiscard]] QList<JobFault> unsupportedKeys(const Scenario &scenario, KeySupport ScenarioKey::*column);

} // namespace flowbench
