#pragma once

#include "core/model/scenario/scenario.h"

namespace flowbench {

/// Where the value of a secret or of an environment variable comes from.
struct ValueSource {
    enum class Kind { Invalid, Text, Environment, Keychain };

    Kind kind = Kind::Invalid;
    QString text; ///< The value itself, or the name of the variable or of the keychain's entry.
};

struct GivenTable {
    QString name;
    QString file; ///< As written; empty when the table has `rows` or only a schema.
    QList<yaml::Node> rows;
    TextMap options;    ///< `schema`, and how to read a CSV file.
    yaml::Node written; ///< All of the above, by which a re-run tells that the table has changed.
};

/// The keys below `given`.
struct GivenSpec {
    QStringList schemas;
    QStringList volumes;
    QStringList buckets;
    QList<GivenTable> tables;
    QList<std::pair<QString, QString>> files;          ///< The place in the sandbox, and the file or folder to copy.
    QMap<QString, QMap<QString, ValueSource>> secrets; ///< By scope and key.
    QStringList sql;
    QStringList jobs;
    yaml::Node savedQueries;
    yaml::Node alerts;
    yaml::Node written; ///< All of the above, by which a re-run tells that they have changed.
};

/// The keys that the first run and each entry of `then` have for themselves.
struct StepSpec {
    qsizetype number = 0; ///< From 0.
    JsonPath field;       ///< Where they stand in the scenario.
    QString name;
    yaml::Node params;
    QStringList only;
    GivenSpec given;
    TextMap queries;
    yaml::Node expect;
    yaml::Node lineage;
    yaml::Node refresh;
    QStringList dbtCommands;
};

/// What a scenario and its folder's defaults say, as typed values. scenario_keys.cpp has the row that reads each
/// member. A member stays a YAML node where its content is the user's own, such as a patch, or is passed on as typed.
/// Scenario::locate() gives the place of any of them.
struct ScenarioSpec {
    enum class Children { Copy, Warn, Refuse };
    enum class Keep { Failed, Always, Never };

    /// A value of the wrong form reads as empty; shapeFaults() reports it. `${scratch}` stays as the scenario has it.
    [[nodiscard]] static ScenarioSpec read(const Scenario &scenario);
    /// The jobs of every step's `given` and of `teardown`.
    [[nodiscard]] QStringList helperJobs() const;

    QList<StepSpec> steps; ///< The first run, and then those of `then`.
    QString task;
    yaml::Node input;
    QStringList disable;
    yaml::Node taskParams;
    yaml::Node taskOverrides;
    yaml::Node forceConditions;
    yaml::Node forEachInputs;
    yaml::Node stubs;
    yaml::Node trigger;
    std::optional<QString> backfill;
    bool copiesPipelines = false;
    std::optional<QString> schema;
    TextMap configuration;
    bool inlinesSavedQueries = false;
    yaml::Node runAs;
    yaml::Node permissions;
    QStringList extraDependencies;
    yaml::Node environments;
    yaml::Node patch;
    Children children{};
    bool keepsSideEffects = false;
    bool disablesAutoOptimization = false;
    Keep keep{};
    std::optional<bool> queue;
    bool isStrict = false;
    bool allowsNetwork = false;
    QList<yaml::Node> accept;
    QMap<QString, ValueSource> env;
    std::optional<qint64> nowMs;
    std::optional<double> timeoutSeconds;
    std::optional<double> stopAfterSeconds;
    QStringList teardownSql;
    JsonPath teardownSqlField;
    QStringList teardownJobs;
};

} // namespace flowbench
