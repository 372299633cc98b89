#pragma once

#include "core/model/scenario/scenario.h"
#include "core/results/record/run_record.h"

namespace flowbench {

/// Something that a run gave, as a template for its place in `expect`.
struct Expectation {
    qsizetype step = 0;
    JsonPath path; ///< In the step's record.
    QJsonValue value;
    QString query; ///< For rows under `queries`: the query, when the scenario does not have it yet.
    /// In place of an expectation: keys of the scenario that make the others hold. Their lists are added to its own.
    QJsonObject settings;

    /// With dots, after the step's place when it is a further one.
    [[nodiscard]] QString label() const;
};

/// More would make a test that nobody reads, so a larger table gets checksums.
inline constexpr qsizetype mostExpectedRows = 50;

/// The name of the step's query with that text; else one that none has, after `table`.
[[nodiscard]] QString queryNameFor(const Scenario &scenario, qsizetype step, const QString &table,
                                   const QString &query);

/// What is worth expecting of the task, iteration, table, query, dbt node or dataset at `path`, or else just the value.
/// An empty path stands for the whole run. Ids, times, logs and other prose are left out.
[[nodiscard]] QList<Expectation> expectationsAt(const Scenario &scenario, qsizetype step, const QJsonObject &record,
                                                const JsonPath &path);

/// Adds to what the scenario expects. A list on the way gets an empty template for each other item of the `record`'s,
/// and rows under `$includes` join those that are there.
void addExpectation(Scenario &scenario, const Expectation &expectation, const QJsonObject &record);

} // namespace flowbench
