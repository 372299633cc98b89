#include "core/run/runner/warm_up.h"

#include "core/model/bundle/synced_files.h"
#include "core/model/jobs/job.h"
#include "core/run/client/local_workspace.h"
#include "core/run/runner/runner.h"

namespace flowbench {
namespace {

bool likelyUsesSpark(const Bundle &bundle, const Task &task)
{
    if (QList{TaskKind::Sql, TaskKind::Wheel, TaskKind::Dbt, TaskKind::Alert, TaskKind::Pipeline}.contains(task.kind))
        return true;
    const QString file = bundle.localFile(task.codePath());
    const QString code = file.isEmpty() ? QString() : codeIn(file);
    return file.endsWith(u".sql") || code.contains(u"spark") || code.contains(u"%sql");
}

} // namespace

bool likelyUsesSpark(const Bundle &bundle, const QJsonObject &jobSettings)
{
    const Job job(jobSettings);
    return std::ranges::any_of(job.tasksAndBodies(), [&](const Task *task) { return likelyUsesSpark(bundle, *task); });
}

Result<> warmUpFor(const Bundle &bundle)
{
    const std::unique_ptr<LocalWorkspace> workspace = TRY(LocalWorkspace::findOrStart());
    const auto usesSpark = [&](const QString &key) { return likelyUsesSpark(bundle, bundle.jobSettings(key)); };
    return workspace->warmUp(!bundle.resourceKeys(u"pipelines"_s).isEmpty()
                             || std::ranges::any_of(bundle.jobKeys(), usesSpark));
}

EngineStatus localEngineStatus()
{
    const std::unique_ptr<LocalWorkspace> workspace = LocalWorkspace::find();
    return workspace ? workspace->engineStatus().value_or(EngineStatus()) : EngineStatus();
}

} // namespace flowbench
