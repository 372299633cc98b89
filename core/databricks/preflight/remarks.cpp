#include "core/databricks/preflight/remarks.h"

#include "core/model/scenario/values.h"

namespace flowbench::preflight {
namespace {

bool hasOwnSql(const JobCopy &copy)
{
    return !copy.spec.teardownSql.isEmpty() || std::ranges::any_of(copy.steps, [](const RunStep &step) {
        return !step.queries.isEmpty() || step.expect.contains(u"tables") || !step.given.sql.isEmpty();
    });
}

QStringList warehouseRemarks(const ReviewInput &subject, const QString &chosen)
{
    QStringList remarks;
    QStringList ofTasks;
    for (const ReachedTask &reached : subject.tasks) {
        const QString id = reached.kindSettings[u"warehouse_id"].toString(reached.resource[u"warehouse_id"].toString());
        if (!id.isEmpty() && !ofTasks.contains(id)) {
            ofTasks.append(id);
            remarks.append(
                Tr::tr("The task '%1' starts the SQL warehouse %2, if that is stopped.").arg(reached.task.key, id));
        }
    }
    if (!hasOwnSql(subject.copy))
        return remarks;
    const QString own = chosen.isEmpty() ? subject.copy.original.warehouseId() : chosen;
    return remarks
           << (own.isEmpty()
                   ? Tr::tr("The scenario's own SQL takes a SQL warehouse that is running, or else starts one. "
                            "--warehouse chooses which.")
                   : Tr::tr("The scenario's own SQL starts the SQL warehouse %1, if that is stopped.").arg(own));
}

QStringList runAsRemarks(const ReviewInput &subject)
{
    if (subject.spec.runAs.hasValue())
        return {};
    QSet<QString> jobs{subject.scenario.runsPipelineAlone() ? QString() : subject.scenario.job()};
    QMap<QString, QJsonObject> copied;
    for (const ReachedTask &reached : subject.tasks) {
        jobs.insert(reached.helperJob);
        if (reached.task.isRunJob() && subject.copiesChildren())
            jobs.insert(reached.resourceKey);
        if (subject.copiesPipelineOf(reached))
            copied.insert(reached.resourceKey, reached.resource);
    }
    for (const QString &key : std::as_const(jobs))
        copied.insert(key, subject.bundle.jobSettings(key));
    QStringList remarks;
    for (const auto &[key, settings] : copied.asKeyValueRange()) {
        if (const QString identity = toTextMap(settings.value(u"run_as")).values().value(0); !identity.isEmpty()) {
            remarks.append(Tr::tr("'%1' has run_as %2, which the copy drops: it runs as you, with your rights. To test "
                                  "that identity's, set run_as: keep.")
                               .arg(key, identity));
        }
    }
    return remarks;
}

} // namespace

QStringList remarksOn(const ReviewInput &subject, const QString &chosenWarehouse)
{
    return warehouseRemarks(subject, chosenWarehouse) + runAsRemarks(subject);
}

} // namespace flowbench::preflight
