#include "core/run/client/jobs_client.h"

#include "core/run/client/run_pages.h"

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

} // namespace

Result<qint64> JobsClient::createJob(const QJsonObject &settings, const QString &sandbox)
{
    const TextMap query = sandbox.isEmpty() ? TextMap() : TextMap{{u"sandbox"_s, sandbox}};
    return idIn(m_rest.post(u"/api/2.2/jobs/create"_s, settings, query), u"job_id"_s);
}

Result<> JobsClient::resetJob(qint64 jobId, const QJsonObject &settings)
{
    TRY(m_rest.postRepeatable(u"/api/2.2/jobs/reset"_s, {{u"job_id"_s, jobId}, {u"new_settings"_s, settings}}));

    return {};
}

Result<> JobsClient::deleteJob(qint64 jobId)
{
    return m_rest.postRepeatable(u"/api/2.2/jobs/delete"_s, {{u"job_id"_s, jobId}}).map([](const QJsonObject &) {});
}

Result<qint64> JobsClient::runNow(qint64 jobId, const TextMap &jobParameters, const QStringList &only,
                                  const QJsonObject &local, const QString &idempotencyToken)
{
    QJsonObject body{{u"job_id"_s, jobId}, {u"job_parameters"_s, toJsonObject(jobParameters)}};
    if (!only.isEmpty())
        body.insert(u"only", QJsonArray::fromStringList(only));
    if (!local.isEmpty())
        body.insert(u"flowbench", local);
    const QString path = u"/api/2.2/jobs/run-now"_s;
    if (idempotencyToken.isEmpty())
        return idIn(m_rest.post(path, body), u"run_id"_s);
    body.insert(u"idempotency_token", idempotencyToken);
    return idIn(m_rest.postRepeatable(path, body), u"run_id"_s);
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
    TRY(m_rest.postRepeatable(u"/api/2.2/jobs/runs/cancel"_s, {{u"run_id"_s, runId}}));

    return {};
}

JsonResult JobsClient::run(qint64 runId, bool withResolvedValues)
{
    RunPages pages(runId, withResolvedValues);
    Result<> read;
    while (read && !pages.isWhole())
        read = pages.readNext(m_rest);
    return read.map([&] { return pages.run(); });
}

JsonResult JobsClient::output(qint64 taskRunId)
{
    return m_rest.get(u"/api/2.2/jobs/runs/get-output"_s, {{u"run_id"_s, QString::number(taskRunId)}});
}

} // namespace flowbench
