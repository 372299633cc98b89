#include "core/workspace/scheduler/pipelines/pipeline.h"

#include "core/workspace/scheduler/pipelines/update_run.h"
#include "core/workspace/scheduler/scheduler.h"

#include <QUuid>

namespace flowbench {

Pipeline::Pipeline(Scheduler &scheduler, const QJsonObject &spec, Sandbox sandbox, const QString &storageKey)
    : QObject(&scheduler), m_scheduler(scheduler), m_id(QUuid::createUuid().toString(QUuid::WithoutBraces)),
      m_storageId(storageKey.isEmpty() ? m_id : QUuid::createUuidV5({}, storageKey).toString(QUuid::WithoutBraces)),
      m_sandbox(std::move(sandbox))
{
    setSpec(spec);
    connect(this, &Pipeline::becameIdle, this, &Pipeline::changed);
}

Pipeline::~Pipeline()
{
    qDeleteAll(m_updates);
}

void Pipeline::setSpec(const QJsonObject &spec)
{
    m_spec = spec;
    m_spec.insert(u"id", m_id);
    m_modifiedMs = std::max(m_modifiedMs + 1, QDateTime::currentMSecsSinceEpoch());
    emit changed();
}

UpdateRun *Pipeline::activeUpdate() const
{
    UpdateRun *newest = m_updates.value(0);
    return newest && !hasUpdateEnded(newest->state()) ? newest : nullptr;
}

Result<UpdateRun *> Pipeline::startUpdate(const QJsonObject &options, TaskObserver *task)
{
    if (const UpdateRun *active = activeUpdate())
        return fail(Error::Kind::Conflict,
                    u"An active update '%1' already exists for pipeline '%2'."_s.arg(active->id(), m_id));
    m_updates.prepend(new UpdateRun(*this, options, task));
    connect(m_updates.first(), &UpdateRun::finished, this, &Pipeline::becameIdle);
    emit changed();
    return m_updates.first();
}

void Pipeline::stop()
{
    if (UpdateRun *active = activeUpdate())
        active->cancel();
}

QJsonObject Pipeline::stored() const
{
    constexpr qsizetype keptUpdates = 20;
    QJsonArray updates;
    for (const UpdateRun *update : m_updates.mid(0, keptUpdates))
        updates.prepend(update->stored());
    return {
        {u"spec"_s, m_spec}, {u"storage_id"_s, m_storageId}, {u"modified_ms"_s, m_modifiedMs}, {u"updates"_s, updates}};
}

void Pipeline::restore(const QJsonObject &stored)
{
    m_spec = stored[u"spec"].toObject();
    m_id = m_spec.value(u"id").toString();
    m_storageId = stored[u"storage_id"].toString();
    m_modifiedMs = stored[u"modified_ms"].toInteger();
    for (const QJsonValue update : stored[u"updates"].toArray())
        m_updates.prepend(new UpdateRun(*this, update));
}

} // namespace flowbench
