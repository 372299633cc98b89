#pragma once

#include "core/model/scenario/make_copy.h"
#include "core/run/backend/backend_session.h"

namespace flowbench {

/// Databricks has no REST call for task values, so the copy gets a final task that reads them and exits with them. A
/// default-constructed probe does nothing.
class ValueProbe {
public:
    ValueProbe() = default;
    ValueProbe(const Bundle &bundle, const Scenario &scenario, const JobCopy &copy);

    [[nodiscard]] bool isNeeded() const { return !m_wanted.isEmpty(); }
    /// Returns the step's job settings, with the probe task added if it is needed.
    [[nodiscard]] QJsonObject settingsFor(const RunStep &step) const;
    void addTo(RunStart &request, const RunStep &step) const;
    /// Returns the record with the probe task removed, and the values that it read filled in.
    [[nodiscard]] RunRecord applyTo(RunRecord record, const RunStep &step) const;

private:
    [[nodiscard]] QStringList sourcesIn(const RunStep &step) const;
    void takeValues(const TaskRecord &probe, const RunStep &step, RunRecord &record) const;

    QMap<QString, QStringList> m_wanted;
    QMap<QString, Stub> m_stubs;
    Job m_job;
    QString m_notebook;
};

} // namespace flowbench
