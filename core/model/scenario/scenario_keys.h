#pragma once

#include "core/model/scenario/scenario_spec.h"
#include "core/model/scenario/shape.h"

namespace flowbench {

/// How far a run on Databricks, or one kind of export, can honour a key.
struct KeySupport {
    /// With `Partly`, the code of that run or export looks at the value, and reports what it cannot do.
    enum class Level { Undecided, Full, Partly, None };

    Level level = Level::Undecided;
    QString reason;    ///< For `None`. A %1 in it stands for the key's path.
    QString onlyValue; ///< For `None`: when this is not empty, any other value is honoured.
};

/// One key of a scenario. The check of a file, ScenarioSpec, the check before a run on Databricks, the exports and the
/// JSON Schema all read these rows. A test fails for a row that leaves a KeySupport `Undecided`.
struct ScenarioKey {
    /// A `Step` key may also stand in each entry of `then`. A `Given` key stands below `given`.
    enum class Scope { Scenario, Step, Given };
    enum Flag {
        NoFolderDefault = 1,  ///< It says what one scenario tests, so a `flowbench.yml` may not have it.
        LeavesRunAlone = 2,   ///< Editing it does not outdate the result of a run.
        RepeatedByTwice = 4,  ///< The second run of `--twice` has it too.
        ReachesOtherJobs = 8, ///< It also applies to child, set-up and teardown jobs.
    };
    using Target = std::tuple<ScenarioSpec &, StepSpec &, GivenSpec &>;
    using Reader = std::function<void(const Target &target, const yaml::Node &value)>;

    Scope scope;
    QString name;
    const char *help; ///< One sentence, which editors show.
    Shape shape;
    Reader read; ///< Null for a key that Scenario itself answers for, such as `job`.
    KeySupport onDatabricks;
    KeySupport inPytest;
    KeySupport inRequests; ///< The `json` and `airflow` exports.
    QString byDefault;     ///< As it would be typed; empty when there is no default.
    int flags = 0;

    /// Its path in a scenario, for the run with that number.
    [[nodiscard]] JsonPath fieldIn(qsizetype step) const;
};

[[nodiscard]] const QList<ScenarioKey> &scenarioKeys();
[[nodiscard]] QStringList keysWithFlag(ScenarioKey::Flag flag);

/// The shape of a whole scenario file, or of a folder's defaults.
[[nodiscard]] const Shape &scenarioShape();
/// Unknown keys and values of the wrong form in a scenario or in folder defaults, whatever the job is.
[[nodiscard]] QList<JobFault> shapeFaults(const yaml::Node &keys);
/// The keys that the scenario sets and whose support in that column is `None`, each with its reason.
[[nodiscard]] QList<JobFault> unsupportedKeys(const Scenario &scenario, KeySupport ScenarioKey::*column);

} // namespace flowbench
