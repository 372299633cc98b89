#pragma once

#include "core/model/bundle/bundle.h"
#include "core/model/scenario/scenario.h"

namespace flowbench {

/// One edit of a scenario.
struct ScenarioChange {
    enum class Kind {
        Set,      ///< `field` becomes `value`.
        Unset,    ///< `field` goes.
        Stub,     ///< The task `value`.
        Disable,  ///< The task `value`.
        Drop,     ///< The item `value` leaves the list at `field`.
        Redirect, ///< Below `field`, the schema `value` becomes `${scratch}`.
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
    QString sentence;  ///< What happens to it.
    QStringList tasks; ///< Those of the scenario's job that do it.
    SourceLocation location;
    QString remedy; ///< What withoutEffect() changes; empty when it cannot.
    QList<ScenarioChange> changes;
};

struct Review {
    Diagnostics refusals;  ///< What only a sandbox can do or tell. Without any, the scenario is portable.
    QList<Effect> effects; ///< A `StaleRead` stops the run unless the user accepts it.
    bool isProduction = false;
    QList<JsonPath> refusedFields; ///< For each refusal, its place in the scenario; empty when it is the bundle's.
    bool isDevelopment = false;    ///< Only such a target is deployed unless the user asks.
    QStringList remarks;           ///< What else differs or starts, and has no switch: warehouses and `run_as`.
};

/// What a run on Databricks would mean. Reads the bundle's code, and asks no workspace. What is wrong
/// with the scenario on any workspace is left to makeCopy(). Blocks.
/// `warehouseId` is the one that the user or the profile has chosen for the scenario's own SQL, if any.
[[nodiscard]] Review reviewForDatabricks(const Bundle &bundle, const Scenario &scenario,
                                         const QString &warehouseId = {});

/// What a deploy before the run does.
[[nodiscard]] Effect deployEffect(const Bundle &bundle);

/// The scenario, with the scratch schema's catalog in backticks where its SQL reads that as a name. Blocks.
[[nodiscard]] Result<Scenario> withScratchQuotedInSql(Scenario scenario);

/// Why `--profile` alone would not run it: the refusals, the stale reads, and variables that only a deploy could
/// apply. `bundle` is loaded for the scenario. Blocks.
[[nodiscard]] Diagnostics portabilityFaults(const Bundle &bundle, const Scenario &scenario);

/// The scenario, changed so that its run no longer has that effect. The effects of one review can go in any order.
[[nodiscard]] Scenario withoutEffect(const Bundle &bundle, const Scenario &scenario, const Effect &effect);

/// The task values that the first run's or a later one's `expect`, references and the code name: keys by task.
[[nodiscard]] QMap<QString, QStringList> namedTaskValues(const Bundle &bundle, const Scenario &scenario);

} // namespace flowbench
