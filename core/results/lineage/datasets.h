#pragma once

#include "core/results/record/run_record.h"

namespace flowbench {

/// The `inputs` and `outputs` of an event.
class EventDatasets {
public:
    explicit EventDatasets(QString tableNamespace) : m_tableNamespace(std::move(tableNamespace)) {}

    /// An entry of DataUse::statements. A dataset that comes again adds up its counts, and has the later schema.
    void addStatement(const QJsonValue &statement);
    /// All its statements, and its pipeline's expectations and dbt tests as assertions on the tables that they check.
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
