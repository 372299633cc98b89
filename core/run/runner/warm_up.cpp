#include "core/model/bundle/synced_files.h"
#include "core/model/jobs/job.h"
#include "core/run/client/local_workspace.h"
#include "core/run/runner/runner.h"

namespace flowbench {
namespace {

/// This is a heuristic. A wrong guess costs memory or a slower first run, but never changes a result.
bool likelyUsesSpark(const Bundle &bundle, const Task &task)
{
    if (QList{TaskKind::Sql, TaskKind::Wheel, TaskKind::Dbt, TaskKind::Alert}.contains(task.kind))
        return true;
    const QString file = bundle.localFile(task.codePath());
    const QString code = file.isEmpty() ? QString() : codeIn(file);
    return file.endsWith(u".sql") || code.contains(u"spark") || code.contains(u"%sql");
}

bool likelyUsesSpark(const Bundle &bundle)
{
    for (const QString &key : bundle.jobKeys()) {
        const Job job(bundle.jobSettings(key));
        for (const Task *task : job.tasksAndBodies()) {
            if (likelyUsesSpark(bundle, *task))
                return true;
        }
    }
    return !bundle.resourceKeys(u"pipelines"_s).isEmpty();
}

} // namespace

Result<> warmUpFor(const Bundle &bundle)
{
    const std::unique_ptr<LocalWorkspace> workspace = TRY(LocalWorkspace::findOrStart());
    return workspace->warmUp(likelyUsesSpark(bundle));
}

EngineStatus localEngineStatus()
{
    const std::unique_ptr<LocalWorkspace> workspace = LocalWorkspace::find();
    return workspace ? workspace->engineStatus().value_or(EngineStatus()) : EngineStatus();
}

} // namespace flowbench
