#include "core/client/jobs_client.h"

namespace flowbench {
namespace {

Result<qint64> idIn(const JsonResult &answer, const QString &name)
{
    if (!answer)
        return fail(answer.error());
    if (const qint64 id = answer->value(name).toInteger(); id != 0)
        return id;
    return fail(Error::Kind::Network, Tr::tr("The workspace's answer has no %1.").arg(name));
}

void appendPage(QJsonObject &run, const QJsonObject &page)
{
    // A loop's later pages repeat its own task.
    const QStringList arrays = run.contains(u"iterations") ? QStringList{u"iterations"_s}
                                                           : QStringList{u"tasks"_s, u"job_clusters"_s,
                                                                         u"job_parameters"_s, u"repair_history"_s};
    for (const QString &key : arrays) {
        QJsonArray items = run.take(key).toArray();
        for (const QJsonValue item : page[key].toArray())
            items.append(item);
        run.insert(key, items);
    }
}

} // namespace

Result<qint64> JobsClient::createJob(const QJsonObject &settings, const QString &sandbox)
{
    const TextMap query = sandbox.isEmpty() ? TextMap() : TextMap{{u"sandbox"_s, sandbox}};
    return idIn(m_rest.post(u"/api/2.2/jobs/create"_s, settings, query), u"job_id"_s);
}

Result<> JobsClient::resetJob(qint64 jobId, const QJsonObject &settings)
{
    return m_rest.post(u"/api/2.2/jobs/reset"_s, {{u"job_id"_s, jobId}, {u"new_settings"_s, settings}})
        .map([](const QJsonObject &) {});
}

Result<> JobsClient::deleteJob(qint64 jobId)
{
    return m_rest.post(u"/api/2.2/jobs/delete"_s, {{u"job_id"_s, jobId}}).map([](const QJsonObject &) {});
}

Result<qint64> JobsClient::runNow(qint64 jobId, const TextMap &jobParameters, const QStringList &only,
                                  const QJsonObject &local)
{
    QJsonObject body{{u"job_id"_s, jobId}, {u"job_parameters"_s, toJsonObject(jobParameters)}};
    if (!only.isEmpty())
        body.insert(u"only", QJsonArray::fromStringList(only));
    if (!local.isEmpty())
        body.insert(u"flowbench", local);
    return idIn(m_rest.post(u"/api/2.2/jobs/run-now"_s, body), u"run_id"_s);
}

Result<qint64> JobsClient::repairRun(qint64 runId, const QStringList &tasks, const TextMap &jobParameters)
{
    const QJsonObject body{{u"run_id"_s, runId},
                           {u"rerun_tasks"_s, QJsonArray::fromStringList(tasks)},
                           {u"job_parameters"_s, toJsonObject(jobParameters)}};
    return idIn(m_rest.post(u"/api/2.2/jobs/runs/repair"_s, body), u"repair_id"_s);
}

Result<> JobsClient::cancelRun(qint64 runId)
{
    return m_rest.post(u"/api/2.2/jobs/runs/cancel"_s, {{u"run_id"_s, runId}}).map([](const QJsonObject &) {});
}

JsonResult JobsClient::run(qint64 runId, bool withResolvedValues)
{
    const QString path = u"/api/2.2/jobs/runs/get"_s;
    TextMap query{{u"run_id"_s, QString::number(runId)}};
    if (withResolvedValues)
        query.insert(u"include_resolved_values"_s, u"true"_s);
    JsonResult run = m_rest.get(path, query);
    QString token = run ? run->take(u"next_page_token").toString() : QString();
    while (!token.isEmpty()) {
        query.insert(u"page_token"_s, token);
        const JsonResult page = m_rest.get(path, query);
        if (!page)
            return page;
        appendPage(*run, *page);
        token = page->value(u"next_page_token").toString();
    }
    return run;
}

JsonResult JobsClient::output(qint64 taskRunId)
{
    return m_rest.get(u"/api/2.2/jobs/runs/get-output"_s, {{u"run_id"_s, QString::number(taskRunId)}});
}

} // namespace flowbench
