#pragma once

#include "core/results/record/run_record.h"

namespace flowbench {

/// The `inputs` and `outputs` of an event.
class EventDatasets {
public:
    explicit EventDatasets(QString tableNamespace) : m_tableNamespace(std::move(tableNamespace)) {}

    /// Adds an entry of DataUse::statements. A dataset that occurs again sums its counts, and takes the later schema.
    void addStatement(const QJsonValue &statement);
    /// Adds an attempt's statements, and its pipeline expectations and dbt tests as assertions on their tables.
    void addAttempt(const TaskRecord &attempt);

    [[nodiscard]] QJsonArray inputs() const { return listed(m_inputs); }
    [[nodiscard]] QJsonArray outputs() const { return listed(m_outputs); }

private:
    struct Dataset {
        QJsonArray fields;
        QJsonObject statistics;
        QJsonArray assertions;
    };

    void addDbtTests(const DbtResult &dbt);
    [[nodiscard]] QJsonArray listed(const QMap<QString, Dataset> &datasets) const;

    QString m_tableNamespace;
    QMap<QString, Dataset> m_inputs;
    QMap<QString, Dataset> m_outputs;
};

} // namespace flowbench
