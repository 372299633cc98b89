#include "core/run/client/pipeline_follower.h"

#include "core/run/client/paging.h"

namespace flowbench {

namespace {

/// Returns the updates created while the task ran, newest first; only those started by a job, if there are any.
Result<QList<QJsonObject>> updatesDuring(RestClient &rest, const QString &path, const TaskRecord &task)
{
    QList<QJsonObject> updates;
    const auto read = [&](const QJsonObject &page) {
        for (const QJsonValue update : page[u"updates"].toArray()) {
            const qint64 created = update[u"creation_time"].toInteger();
            if (created < task.startedMs)
                return false;
            // The next task's update may begin in the millisecond in which this task ends.
            if (!hasEnded(task.state) || created < task.startedMs + std::max<qint64>(task.durationMs, 1))
                updates.append(update.toObject());
        }
        return true;
    };
    TRY(Pager(path + u"/updates"_s, {{u"max_results"_s, u"25"_s}}).forEach(rest, read));
    QList<QJsonObject> ofJobs = updates;
    ofJobs.removeIf([](const QJsonObject &update) { return update[u"cause"] != u"JOB_TASK"_s; });
    return ofJobs.isEmpty() ? updates : ofJobs;
}

/// Returns the update's first error event, since the task's own error only refers to the pipeline.
std::optional<TaskError> firstError(const PipelineUpdate &update)
{
    for (const QJsonObject &event : update.events) {
        if (event[u"level"] != u"ERROR"_s)
            continue;
        const QJsonValue exception = event[u"error"][u"exceptions"][0];
        return TaskError{exception[u"class_name"].toString().section(u'.', -1),
                         exception[u"message"].toString(event[u"message"].toString())};
    }
    return std::nullopt;
}

} // namespace

Result<QStringList> PipelineFollower::refresh(RestClient &rest, const QString &pipelineId, TaskRecord &task)
{
    const QString path = u"/api/2.0/pipelines/"_s + pipelineId;
    const QList<QJsonObject> updates = TRY(updatesDuring(rest, path, task));
    if (updates.isEmpty())
        return fail(Error::Kind::NotFound, Tr::tr("No update was created while the task ran."));
    const QJsonObject &newest = updates.first();
    if (const QString id = newest[u"update_id"].toString(); id != m_update.id)
        m_update = {id};
    m_update.state = newest[u"state"].toString();
    m_update.cause = newest[u"cause"].toString();
    m_update.fullRefresh = newest[u"full_refresh"].toBool();
    TRY(readEvents(rest, path));
    task.pipeline = m_update;
    if (task.error && task.state == State::Failed)
        task.error = firstError(m_update).value_or(*task.error);
    if (updates.size() == 1 || !hasEnded(task.state))
        return QStringList();
    return QStringList{Tr::tr("%1 updates of its pipeline began while it ran, and no workspace tells which was its "
                              "own. The record has the last, %2.")
                           .arg(QString::number(updates.size()), m_update.id)};
}

Result<> PipelineFollower::readEvents(RestClient &rest, const QString &path)
{
    QString filter = u"update_id = '%1'"_s.arg(m_update.id);
    // More events may have come within the same millisecond as the last.
    QSet<QString> known;
    if (!m_update.events.isEmpty()) {
        const QString latest = m_update.events.constLast()[u"timestamp"].toString();
        filter += u" AND timestamp >= '%1'"_s.arg(latest);
        for (auto event = m_update.events.crbegin();
             event != m_update.events.crend() && (*event)[u"timestamp"] == latest; ++event)
            known.insert((*event)[u"id"].toString());
    }
    const TextMap query{{u"filter"_s, filter}, {u"order_by"_s, u"timestamp asc"_s}, {u"max_results"_s, u"250"_s}};
    return Pager(path + u"/events"_s, query, {u"filter"_s, u"order_by"_s}).forEach(rest, [&](const QJsonObject &page) {
        for (const QJsonValue event : page[u"events"].toArray()) {
            const QString id = event[u"id"].toString();
            if (event[u"origin"][u"update_id"] == m_update.id && (id.isEmpty() || !known.contains(id)))
                m_update.add(event.toObject());
            known.insert(id);
        }
        return true;
    });
}

} // namespace flowbench
