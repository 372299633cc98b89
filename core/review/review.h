#pragma once

#include "core/bundle/bundle.h"
#include "core/scenario/scenario.h"

namespace flowbench {

/// Something real that a run on Databricks can still touch.
struct Effect {
    enum class Kind { Table, Child, Pipeline, Alert, PowerBi, StaleRead, Other };

    Kind kind = Kind::Other;
    QString subject;   ///< The name of the table, job, pipeline or alert.
    QString sentence;  ///< What happens to it.
    QStringList tasks; ///< Those of the scenario's job that do it.
    SourceLocation location;
    QString remedy; ///< What withoutEffect() changes; empty when it cannot.
};

struct Review {
    Diagnostics refusals;  ///< What only a sandbox can do or tell. Without any, the scenario is portable.
    QList<Effect> effects; ///< A `StaleRead` stops the run unless the user accepts it.
    bool isProduction = false;
};

/// What a run on Databricks would mean. Reads the bundle's code, and asks no workspace. Blocks.
[[nodiscard]] Review reviewForDatabricks(const Bundle &bundle, const Scenario &scenario);

/// The scenario, changed so that its run no longer has that effect.
[[nodiscard]] Scenario withoutEffect(const Bundle &bundle, const Scenario &scenario, const Effect &effect);

/// The task values that the first run's or a later one's `expect`, references and the code name: keys by task.
[[nodiscard]] QMap<QString, QStringList> namedTaskValues(const Bundle &bundle, const Scenario &scenario);

} // namespace flowbench
