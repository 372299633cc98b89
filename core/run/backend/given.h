#pragma once

#include "core/model/scenario/make_copy.h"
#include "core/run/client/local_workspace.h"

#include <QJsonObject>

namespace flowbench {

/// A step's `given`, with its files found and its secrets read.
struct Given {
    SandboxAddition addition;
    QJsonObject seeds;       ///< What the seed notebook reads; empty without schemas and tables.
    TextMap tableFiles;      ///< By table, as the scenario names them.
    QStringList sourceFiles; ///< The user's files that it takes.
    TextMap tableSources;    ///< Those of them that are tables, by table.
};

/// Creates nothing but files in `temporaryFolder`. Blocks.
[[nodiscard]] Result<Given> readGiven(const Bundle &bundle, const Scenario &scenario, const RunStep &step,
                                      const QString &temporaryFolder, const std::stop_token &stop);

/// The scenario's `env`, with the values that it takes from this process's environment.
[[nodiscard]] Result<TextMap> taskVariablesOf(const Scenario &scenario);
/// The values that `env` takes from this process, and whose names say that they are secrets. A region stays readable.
[[nodiscard]] QStringList secretVariablesOf(const ScenarioSpec &spec);

/// With only those of its tables, and no other data.
[[nodiscard]] Given withOnlyTables(Given given, const QStringList &tables);

/// What a sandbox that starts from a snapshot still lacks: secrets, queries and files of the workspace.
[[nodiscard]] SandboxAddition withoutData(SandboxAddition addition);

} // namespace flowbench
