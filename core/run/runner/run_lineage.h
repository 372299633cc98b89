#pragma once

#include "core/results/lineage/lineage_log.h"
#include "core/run/client/lineage_sender.h"
#include "core/run/runner/rerun_plan.h"

namespace flowbench {

/// Emits the lineage events of one scenario's runs, and checks them against each step's `lineage`.
class RunLineage {
public:
    explicit RunLineage(const QStringList &targets) : m_sender(LineageTargets::read(targets)) {}

    /// Reads the event template files that the steps name. Blocks.
    [[nodiscard]] Result<> prepare(const Bundle &bundle, const Scenario &scenario, const JobCopy &copy);
    /// `rerun` is null unless the step resumes a step of a kept run.
    void beginStep(const RerunPlan *rerun);
    /// Emits the events for the changes in `record`, which must not include reused tasks.
    void follow(const RunRecord &record);
    /// Returns the kept run's events that still apply, followed by the current step's.
    [[nodiscard]] QJsonArray events() const;
    /// Checks the step's lineage expectations, and adds failures and warnings to the record.
    void judge(qsizetype step, RunRecord &record);
    /// Blocks until the events are sent. Returns warnings about those that were not.
    [[nodiscard]] QStringList finish(const std::stop_token &stop) { return m_sender.finish(stop); }

private:
    LineageSender m_sender;
    QList<LineageCheck> m_checks;
    LineageLog m_log;
    QJsonArray m_earlier;
    EventPool m_pool;
};

} // namespace flowbench
