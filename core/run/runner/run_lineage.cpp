#include "core/run/runner/run_lineage.h"

#include "core/common/base/settings.h"
#include "core/model/scenario/expectations.h"

namespace flowbench {

Result<> RunLineage::prepare(const Bundle &bundle, const Scenario &scenario, const JobCopy &copy)
{
    for (const RunStep &step : copy.steps) {
        const LineageCheck check = TRY(step.lineage.withFile(scenario.folder, scenario.placement.scratch));
        for (const QString &key : step.lineage.file.isEmpty() ? QStringList() : check.templates.keys()) {
            if (const std::optional<QString> fault = eventKeyFault(key, bundle, scenario.job(), copy.outline))
                return badInput(*fault, {step.lineage.file});
        }
        m_checks.append(check);
    }
    return {};
}

void RunLineage::beginStep(const RerunPlan *rerun)
{
    const LineageNames usual;
    const LineageNames names{setting(u"lineage/job_namespace"_s, usual.jobNamespace).toString(),
                             setting(u"lineage/table_namespace"_s, usual.tableNamespace).toString()};
    const RunRecord before = rerun ? rerun->earlier.record.step(rerun->wholeSteps.size()) : RunRecord();
    const bool isRepair = rerun && !rerun->repaired.isEmpty();
    m_log =
        isRepair ? LineageLog(names, std::max<qsizetype>(1, before.repairs.size()), before.runId) : LineageLog(names);
    m_earlier = isRepair || !rerun ? before.lineage : eventsOfTasks(before.lineage, before.job, rerun->reused);
}

void RunLineage::follow(const RunRecord &record)
{
    if (m_sender.isOn() || hasEnded(record.result))
        m_sender.send(m_log.follow(record));
}

QJsonArray RunLineage::events() const
{
    QJsonArray all = m_earlier;
    for (const QJsonValue event : m_log.events())
        all.append(event);
    return all;
}

void RunLineage::judge(qsizetype step, RunRecord &record)
{
    m_pool.add(record.lineage);
    const LineageVerdict verdict = m_pool.check(m_checks[step], record);
    record.failures += verdict.failures;
    record.notices += noticesOf(u"unchecked"_s, verdict.notes);
}

} // namespace flowbench
