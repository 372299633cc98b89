#include "core/run/client/workspace_overview.h"

#include "core/run/client/local_workspace.h"
#include "core/run/client/paging.h"
#include "core/run/client/responses.h"

namespace flowbench {
namespace {

Result<QList<ListedRun>> latestRuns(RestClient &rest, const std::stop_token &stop)
{
    QList<ListedRun> runs;
    const auto read = [&runs](const QJsonObject &page) {
        for (const QJsonValue run : page[u"runs"].toArray()) {
            runs.append({run[u"run_id"].toInteger(), run[u"run_name"].toString(), readState(run),
                         run[u"start_time"].toInteger()});
        }
        return runs.size() < WorkspaceOverview::maxRuns;
    };
    // A limit of 0 asks for the largest page.
    TRY(Pager(u"/api/2.2/jobs/runs/list"_s, watchingQuery({{u"limit"_s, u"0"_s}})).forEach(rest, read, stop));

    // The API's order changes when a run ends, and a run that starts between two pages repeats one.
    std::sort(runs.begin(), runs.end(), [](const ListedRun &a, const ListedRun &b) {
        return std::tie(a.startedMs, a.id) > std::tie(b.startedMs, b.id);
    });
    const auto repeats = std::ranges::unique(runs, {}, &ListedRun::id);
    return runs.mid(0, std::min(runs.size() - qsizetype(repeats.size()), WorkspaceOverview::maxRuns));
}

QStringList problemsOf(const QJsonObject &triggers)
{
    QStringList problems;
    for (const QJsonValue job : triggers[u"jobs"].toArray()) {
        if (const QString problem = job[u"problem"].toString(); !problem.isEmpty())
            problems.append(job[u"name"].toString() + u": "_s + problem);
    }
    return problems;
}

} // namespace

WorkspaceOverview readWorkspaceOverview(const std::stop_token &stop)
{
    const std::unique_ptr<LocalWorkspace> workspace = LocalWorkspace::find(stop);
    if (!workspace)
        return {};
    const Result<QList<ListedRun>> runs = latestRuns(workspace->rest(), stop);
    const JsonResult triggers = workspace->rest().get(u"/api/flowbench/1/triggers"_s, watchingQuery(), stop);
    return {.isRunning = true,
            .firesTriggers = triggers && triggers->value(u"enabled").toBool(),
            .triggerProblems = triggers.map(problemsOf).value_or(QStringList()),
            .runs = runs.value_or(QList<ListedRun>()),
            .fault = !runs      ? runs.error().message
                     : triggers ? QString()
                                : triggers.error().message};
}

Result<> switchTriggers(bool isOn, const std::stop_token &stop)
{
    const std::unique_ptr<LocalWorkspace> workspace = TRY(LocalWorkspace::findOrStart(stop));
    TRY(workspace->rest().post(u"/api/flowbench/1/triggers/set"_s, {{u"enabled"_s, isOn}}));

    return {};
}

} // namespace flowbench
