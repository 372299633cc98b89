#include "core/run/client/client_run.h"

#include "core/model/jobs/job.h"
#include "core/run/client/change_follower.h"
#include "core/run/client/jobs_client.h"
#include "core/run/client/local_workspace.h"

namespace flowbench {
namespace {

constexpr std::chrono::seconds repairCheckInterval{1};

Error workspaceGone()
{
    return {Error::Kind::Unavailable, Tr::tr("The local workspace is not running.")};
}

QJsonObject withoutProgress(QJsonObject entry)
{
    static const QStringList progress =
        u"run_id run_page_url attempt_number state status start_time end_time queue_duration setup_duration "
        "execution_duration cleanup_duration run_duration cluster_instance"_s.split(u' ');
    for (const QString &key : progress)
        entry.remove(key);
    if (const Task task = Task::fromSettings(entry); task.isCondition() || task.isLoop())
        editObject(entry, task.kindKey(),
                   [&](QJsonObject &kind) { kind.remove(task.isLoop() ? u"stats" : u"outcome"); });
    return entry;
}

Notification readNotification(const QJsonValue &json)
{
    return {json[u"recipient"].toString(), json[u"event"].toString(), json[u"channel"].toString(),
            json[u"task"].toString()};
}

class Follower {
public:
    Follower(RestClient &rest, qint64 runId, std::stop_token stop)
        : m_rest(rest), m_collector(rest, runId, {.isLocal = true}), m_runId(runId), m_stop(std::move(stop))
    {
    }

    [[nodiscard]] Result<ClientRun> read()
    {
        // Read the run before collecting, so that waitForChange() notices any change made during the collection.
        const QJsonObject header = TRY(ask(u"/api/2.2/jobs/runs/get"_s));
        const RunRecord record = TRY(m_collector.collect());
        const QJsonObject whole = TRY(JobsClient(m_rest).run(m_runId));
        m_header = header;
        m_hasEnded = hasEnded(record.result);

        ClientRun run{record, settingsOfRun(whole), whole.value(u"trigger").toString()};
        if (const JsonResult reported = ask(u"/api/flowbench/1/runs/notifications"_s))
            run.record.notifications = readList(reported->value(u"notifications"), readNotification);
        else
            run.record.notices.append(
                {u"output"_s, {}, Tr::tr("Its notifications could not be read. %1").arg(reported.error().message)});
        return run;
    }

    [[nodiscard]] Result<> waitForChange()
    {
        if (!m_hasEnded)
            return m_collector.waitForChange(m_stop);
        while (sleepFor(repairCheckInterval, m_stop)) {
            const QJsonObject header = TRY(ask(u"/api/2.2/jobs/runs/get"_s));
            if (header != m_header)
                return {};
        }
        return cancelled();
    }

private:
    [[nodiscard]] JsonResult ask(const QString &path)
    {
        return m_rest.get(path, watchingQuery({{u"run_id"_s, QString::number(m_runId)}}), m_stop);
    }

    RestClient &m_rest;
    ChangeFollower m_collector;
    qint64 m_runId;
    std::stop_token m_stop;
    QJsonObject m_header;
    bool m_hasEnded = false;
};

} // namespace

QJsonObject settingsOfRun(const QJsonObject &run)
{
    // Each attempt has an entry, and a repair may have brought new settings.
    QStringList keys;
    QHash<QString, QJsonObject> latest;
    for (const QJsonValue entry : run[u"tasks"].toArray()) {
        const QString key = entry[u"task_key"].toString();
        if (!latest.contains(key))
            keys.append(key);
        if (entry[u"attempt_number"].toInt() >= latest[key].value(u"attempt_number").toInt())
            latest.insert(key, entry.toObject());
    }
    return {{u"name"_s, run[u"run_name"]},
            {u"tasks"_s, arrayOf(keys, [&](const QString &key) { return withoutProgress(latest[key]); })}};
}

Error followClientRun(qint64 runId, const std::function<void(const ClientRun &)> &onChange, const std::stop_token &stop)
{
    const std::unique_ptr<LocalWorkspace> workspace = LocalWorkspace::find(stop);
    if (!workspace)
        return workspaceGone();
    Follower follower(workspace->rest(), runId, stop);
    Result<> round;
    while (round)
        round = follower.read().map(onChange).and_then([&] { return follower.waitForChange(); });
    return round.error().kind == Error::Kind::Network && !workspace->engineStatus(stop) ? workspaceGone()
                                                                                        : round.error();
}

Result<WorkspaceFile> readWorkspaceFile(const QString &path, const std::stop_token &stop)
{
    const std::unique_ptr<LocalWorkspace> workspace = LocalWorkspace::find(stop);
    if (!workspace)
        return fail(workspaceGone());
    const QJsonObject file =
        TRY(workspace->rest().get(u"/api/2.0/workspace/export"_s, {{u"path"_s, path}, {u"format"_s, u"AUTO"_s}}, stop));
    return WorkspaceFile{QByteArray::fromBase64(file[u"content"].toString().toLatin1()), file[u"file_type"].toString()};
}

} // namespace flowbench
