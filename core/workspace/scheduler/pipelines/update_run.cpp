#include "core/workspace/scheduler/pipelines/update_run.h"

#include "core/model/jobs/pipeline_compute.h"
#include "core/workspace/scheduler/pipelines/pipeline.h"
#include "core/workspace/scheduler/scheduler.h"

#include <QUuid>

namespace flowbench {

namespace {

QJsonObject eventOf(const QString &type, const QString &message, const QJsonObject &details)
{
    return {{u"level"_s, u"INFO"_s},
            {u"event_type"_s, type},
            {u"message"_s, message},
            {u"details"_s, QJsonObject{{type, details}}}};
}

CodeTask asTask(const QJsonObject &spec, const QJsonObject &options)
{
    const QJsonObject job = jobOnComputeOf(spec);
    QJsonObject settings = job[u"tasks"][0].toObject();
    settings.insert(u"pipeline_task", options);
    return {.settings = settings, .jobSettings = job, .subject = spec};
}

} // namespace

UpdateRun::UpdateRun(Pipeline &pipeline, QJsonObject options, TaskObserver *task)
    : m_pipeline(pipeline), m_id(QUuid::createUuid().toString(QUuid::WithoutBraces)), m_options(std::move(options)),
      m_spec(pipeline.spec()), m_task(task), m_redactor(pipeline.sandbox()),
      m_createdMs(QDateTime::currentMSecsSinceEpoch())
{
    const QString cause = m_options.value(u"cause").toString(u"API_CALL"_s);
    m_options.insert(u"cause", cause);
    const QJsonObject runAs{{u"user_name"_s, pipeline.sandbox().user}};
    UpdateRun::pipelineLogged(eventOf(u"create_update"_s, u"Update %1 started by %2."_s.arg(m_id.left(6), cause),
                                      {{u"cause"_s, cause}, {u"run_as"_s, runAs}}));
    enter(u"WAITING_FOR_RESOURCES"_s);
    CodeTask code = asTask(m_spec, m_options);
    code.sandbox = pipeline.sandbox();
    code.subject.insert(u"storage_id", pipeline.storageId());
    code.watch = task ? task->watch() : TaskInstrumentation();
    code.workspaceUrl = pipeline.scheduler().workspaceUrl();
    m_execution = pipeline.scheduler().compute().start(code, *this);
}

UpdateRun::UpdateRun(Pipeline &pipeline, const QJsonValue &stored)
    : m_pipeline(pipeline), m_id(stored[u"id"].toString()), m_options(stored[u"options"].toObject()),
      m_spec(stored[u"spec"].toObject()), m_redactor(pipeline.sandbox()),
      m_createdMs(stored[u"created_ms"].toInteger()), m_state(stored[u"state"].toString())
{
    for (const QJsonValue event : stored[u"events"].toArray())
        pipeline.events().restore(event.toObject());
    if (!hasUpdateEnded(m_state))
        enter(u"FAILED"_s, TaskError{u"InternalError"_s, Tr::tr("The local workspace stopped during this update.")});
}

QJsonObject UpdateRun::stored() const
{
    return {{u"id"_s, m_id},       {u"options"_s, m_options},
            {u"spec"_s, m_spec},   {u"created_ms"_s, m_createdMs},
            {u"state"_s, m_state}, {u"events"_s, m_pipeline.events().eventsOf(m_id)}};
}

void UpdateRun::cancel()
{
    if (hasUpdateEnded(m_state))
        return;
    enter(u"STOPPING"_s);
    finish(u"CANCELED"_s, {TaskEnd::Fault::Code, TaskError{u"UpdateCanceled"_s, Tr::tr("The update was stopped.")}});
}

void UpdateRun::waiting(const QString &activity)
{
    if (m_task)
        m_task->waiting(activity);
}

void UpdateRun::running()
{
    if (m_task)
        m_task->running();
}

void UpdateRun::printed(const QString &text)
{
    if (m_task)
        m_task->printed(text);
}

void UpdateRun::used(const DataUse &data)
{
    if (m_task)
        m_task->used(data);
}

void UpdateRun::noticed(const Notice &notice)
{
    if (m_task)
        m_task->noticed(notice);
}

void UpdateRun::pipelineLogged(const QJsonObject &event)
{
    QJsonObject entry = m_redactor.redactedTexts(event).toObject();
    m_state = event[u"details"][u"update_progress"][u"state"].toString(m_state);
    editObject(entry, u"origin"_s, [this](QJsonObject &origin) {
        origin.insert(u"pipeline_id", m_pipeline.id());
        origin.insert(u"pipeline_name", m_spec.value(u"name"));
        origin.insert(u"update_id", m_id);
    });
    m_pipeline.events().append(entry);
    if (m_task)
        m_task->pipelineLogged(entry);
}

Result<> UpdateRun::setTaskValue(const QString &, const QString &)
{
    return badInput(Tr::tr("A pipeline has no task values."));
}

Result<QString> UpdateRun::taskValue(const QString &, const QString &)
{
    return badInput(Tr::tr("A pipeline has no task values."));
}

void UpdateRun::ended(const TaskEnd &end)
{
    finish(end.fault == TaskEnd::Fault::None ? u"COMPLETED"_s : u"FAILED"_s, end);
}

void UpdateRun::enter(const QString &state, const std::optional<TaskError> &error)
{
    QJsonObject event =
        eventOf(u"update_progress"_s, u"Update %1 is %2."_s.arg(m_id.left(6), state), {{u"state"_s, state}});
    if (error) {
        const QJsonObject exception{{u"class_name"_s, error->type}, {u"message"_s, error->message}};
        event.insert(u"level", u"ERROR"_s);
        event.insert(u"error", QJsonObject{{u"fatal"_s, true}, {u"exceptions"_s, QJsonArray{exception}}});
    }
    UpdateRun::pipelineLogged(event);
}

void UpdateRun::finish(const QString &state, const TaskEnd &end)
{
    m_failure = end.error ? end.error->message : QString();
    enter(state, state == u"FAILED" ? end.error : std::nullopt);
    if (m_execution)
        m_execution->interrupt();
    // Keep the execution alive until this function returns, since it may own `end`.
    const std::unique_ptr<Execution> execution = std::move(m_execution);
    if (TaskObserver *task = std::exchange(m_task, nullptr))
        task->ended(end);
    emit finished();
}

} // namespace flowbench
