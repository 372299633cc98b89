#pragma once

#include "core/model/scenario/make_copy.h"
#include "core/run/backend/backend_session.h"

namespace flowbench {

/// Databricks does not give task values over REST, so a last task of the copy reads them and exits with them.
/// One that is made by default does nothing.
class ValueProbe {
public:
    ValueProbe() = default;
    ValueProbe(const Bundle &bundle, const Scenario &scenario, const JobCopy &copy);

    [[nodiscard]] bool isNeeded() const { return !m_wanted.isEmpty(); }
    /// Those of the step, with the probe.
    [[nodiscard]] QJsonObject settingsFor(const RunStep &step) const;
    void addTo(RunStart &order, const RunStep &step) const;
    /// The run as if it had no probe, with the values that the probe has read.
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
