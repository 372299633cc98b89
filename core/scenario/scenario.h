#pragma once

#include "core/base/json.h"

#include <QHash>

#include <variant>

namespace flowbench {

/// A map merges into a task's named parameters; a list replaces its positional ones.
using TaskParams = std::variant<TextMap, QStringList>;

/// How to change a job for one run, and what to expect of it.
struct Scenario {
    QString name;
    QString job;
    QString target;
    TextMap variables;
    TextMap params;
    QStringList disable;
    QMap<QString, TaskParams> taskParams;
    QMap<QString, bool> forceConditions;
    TextMap forEachInputs; ///< By loop: a JSON array, as text.
    TextMap trigger;       ///< By the path after `job.trigger.`, such as `file_arrival.location`.
    QJsonObject expect;

    bool operator==(const Scenario &) const = default;
};

/// Where a scenario's keys stand in its file. Empty for a scenario that has no file.
class ScenarioPlaces {
public:
    void insert(const JsonPath &path, const SourceLocation &location) { m_places.insert(path, location); }
    /// The place of `path`, or else of the nearest key above it.
    [[nodiscard]] SourceLocation locate(JsonPath path) const;

private:
    QHash<JsonPath, SourceLocation> m_places;
};

} // namespace flowbench
