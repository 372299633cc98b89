#include "core/workspace/scheduler/tasks/pipeline_work.h"

#include "core/workspace/scheduler/pipelines/pipeline.h"
#include "core/workspace/scheduler/pipelines/update_run.h"
#include "core/workspace/scheduler/scheduler.h"
#include "core/workspace/scheduler/task_run.h"

namespace flowbench {

PipelineWork::~PipelineWork()
{
    if (m_update)
        m_update->leaveTask();
}

void PipelineWork::start()
{
    if (hasEnded(run().state()))
        return;
    QJsonObject options = run().resolvedTask()->kindSettings();
    const Result<Pipeline *> pipeline = run().scheduler().pipelineForId(options.take(u"pipeline_id").toString());
    if (!pipeline) {
        return run().refuse(
            u"RESOURCE_NOT_FOUND"_s,
            pipeline.error().message + u' '
                + Tr::tr("Only pipelines of the same bundle can run locally. Refer to one as "
                         "${resources.pipelines.KEY.id}, stub this task, or run the job on Databricks."));
    }
    if ((*pipeline)->activeUpdate()) {
        waiting(Tr::tr("Waiting for another update of the pipeline"));
        QObject::connect(
            *pipeline, &Pipeline::becameIdle, &run(), [this] { start(); },
            static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
        return;
    }
    if (options.value(u"validate_only").toBool())
        run().editResults().detail.standIn = Tr::tr("The pipeline was only validated, so no flow ran.");
    options.insert(u"cause", u"JOB_TASK"_s);
    waiting({});
    m_update = (*pipeline)->startUpdate(options, this).value();
}

void PipelineWork::stop(const StateDetails &)
{
    if (!m_update)
        return;
    m_update->leaveTask();
    m_update->cancel();
}

} // namespace flowbench
