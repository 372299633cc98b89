#pragma once

#include "core/results/lineage/lineage_log.h"
#include "core/run/client/lineage_outlet.h"
#include "core/run/runner/rerun_plan.h"

namespace flowbench {

/// The lineage of one scenario's runs: it emits their events, and holds them to each step's `lineage`.
class RunLineage {
public:
    explicit RunLineage(const QStringList &targets) : m_outlet(LineageTargets::read(targets)) {}

    /// Reads the files of templates. Blocks.
    [[nodiscard]] Result<> prepare(const Bundle &bundle, const Scenario &scenario, const JobCopy &copy);
    /// `rerun` is null unless the step goes on from a kept one.
    void beginStep(const RerunPlan *rerun);
    /// `record` has only what this run itself does.
    void follow(const RunRecord &record);
    /// Those of the step, after the kept run's that still stand.
    [[nodiscard]] QJsonArray events() const;
    /// Adds to the record's failures and warnings.
    void judge(qsizetype step, RunRecord &record);
    /// Gives warnings. Blocks.
    [[nodiscard]] QStringList finish(const std::stop_token &stop) { return m_outlet.finish(stop); }

private:
    LineageOutlet m_outlet;
    QList<LineageCheck> m_checks;
    LineageLog m_log;
    QJsonArray m_earlier;
    EventPool m_pool;
};

} // namespace flowbench
