#pragma once

#include "core/model/bundle/bundle.h"
#include "core/model/scenario/scenario.h"

namespace flowbench {

/// One edit of a scenario.
struct ScenarioChange {
    enum class Kind {
        Set,      ///< Sets `field` to `value`.
        Unset,    ///< Removes `field`.
        Stub,     ///< Stubs the task `value`.
        Disable,  ///< Disables the task `value`.
        Drop,     ///< Removes the item `value` from the list at `field`.
        Redirect, ///< Replaces the schema `value` with `${scratch}` below `field`.
    };

    Kind kind = Kind::Set;
    JsonPath field;
    QString value;

    bool operator==(const ScenarioChange &) const = default;
};

/// Something real that a run on Databricks can still touch.
struct Effect {
    enum class Kind { Table, Child, Pipeline, Alert, PowerBi, StaleRead, Checkpoint, Other, Deploy };

    Kind kind = Kind::Other;
    QString subject;   ///< The name of the table, job, pipeline or alert.
    QString sentence;  ///< A sentence that says what happens to the subject.
    QStringList tasks; ///< The tasks of the scenario's job that cause the effect.
    SourceLocation location;
    QString remedy; ///< Describes what withoutEffect() changes; empty if it cannot remove the effect.
    QList<ScenarioChange> changes;
};

struct Review {
    Diagnostics refusals;  ///< What only a local sandbox can run or check. If empty, the scenario is portable.
    QList<Effect> effects; ///< A `StaleRead` stops the run unless the user accepts it.
    bool isProduction = false;
    QList<JsonPath> refusedFields; ///< Each refusal's path in the scenario; empty if its cause is in the bundle.
    bool isDevelopment = false;    ///< Only a development target is deployed without the user asking.
    QStringList remarks;           ///< Notes that have no remedy: warehouses that start, and a dropped `run_as`.
};

/// Works out what a run on Databricks would touch or refuse. Reads the bundle's code, and contacts no workspace. Errors
/// that the scenario would have on any workspace are left to makeCopy(). Blocks. `warehouseId` is the warehouse that
/// the user or the profile has chosen for the scenario's own SQL, if any.
[[nodiscard]] Review reviewForDatabricks(const Bundle &bundle, const Scenario &scenario,
                                         const QString &warehouseId = {});

/// Returns the effect of deploying the bundle before the run.
[[nodiscard]] Effect deployEffect(const Bundle &bundle);

/// Returns the scenario with the scratch catalog in backticks wherever its SQL uses it as an identifier. Blocks.
[[nodiscard]] Result<Scenario> withScratchQuotedInSql(Scenario scenario);

/// Returns why the scenario would not run with `--profile` alone: refusals, stale reads, and variables that only a
/// deploy could apply. `bundle` must be loaded for the scenario. Blocks.
[[nodiscard]] Diagnostics portabilityFaults(const Bundle &bundle, const Scenario &scenario);

/// Returns the scenario, changed so that it no longer has that effect. A review's effects can be removed in any order.
[[nodiscard]] Scenario withoutEffect(const Bundle &bundle, const Scenario &scenario, const Effect &effect);

/// Returns, by task, the keys of the task values that any step's `expect`, a reference, a stub or the code names.
[[nodiscard]] QMap<QString, QStringList> namedTaskValues(const Bundle &bundle, const Scenario &scenario);

} // namespace flowbench
