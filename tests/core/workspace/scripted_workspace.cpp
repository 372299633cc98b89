#include "scripted_workspace.h"

#include "core/run/client/change_follower.h"
#include "support/json_text.h"

namespace flowbench::test {
namespace {

template <typename T>
T must(const Result<T> &result)
{
    if (!result)
        qFatal("%s", qPrintable(result.error().text()));
    return *result;
}

class ScriptedExecution : public Execution, public QObject {
public:
    ScriptedExecution(ScriptedCompute &compute, TaskObserver &observer, const TextMap &parameters)
        : m_compute(compute), m_observer(observer)
    {
        QTimer::singleShot(0, this, [this, parameters] { act(parameters); });
    }
    ~ScriptedExecution() override { m_compute.held.removeOne(&m_observer); }

private:
    void act(const TextMap &parameters)
    {
        const QString action = parameters.value("do");
        if (action != "prepare")
            m_observer.running();
        m_observer.printed("did " + action);
        const Result<> set =
            parameters.contains("value") ? m_observer.setTaskValue("v", parameters["value"]) : Result<>();
        if (action == "hold" || action == "prepare")
            m_compute.held.append(&m_observer);
        else if (action == "fail" || !set)
            m_observer.ended({TaskEnd::Fault::Code, TaskError{"ValueError", set ? "told to" : set.error().message}});
        else
            m_observer.ended({.output = action});
    }

    ScriptedCompute &m_compute;
    TaskObserver &m_observer;
};

} // namespace

std::unique_ptr<Execution> ScriptedCompute::start(const CodeTask &task, TaskObserver &observer)
{
    started.append(task.settings["task_key"].toString());
    const bool holds = task.settings.contains("pipeline_task") || task.settings.contains("dbt_task");
    return std::make_unique<ScriptedExecution>(*this, observer,
                                               holds ? TextMap{{"do", "hold"}}
                                                     : toTextMap(task.settings["notebook_task"]["base_parameters"]));
}

void ScriptedCompute::releaseOne()
{
    held.first()->ended({});
}

ScriptedWorkspace::ScriptedWorkspace(std::chrono::milliseconds idleLimit)
    : state(must(StateStore::open(folder.path()))), server(compute, state, folder.path(), idleLimit),
      endpoint(must(server.listen())), rest(endpoint.url, endpoint.token), jobs(rest)
{
}

qint64 ScriptedWorkspace::create(const QString &settings)
{
    return must(jobs.createJob(object(settings)));
}

qint64 ScriptedWorkspace::start(const QString &settings, const TextMap &parameters)
{
    return must(jobs.runNow(create(settings), parameters));
}

RunRecord ScriptedWorkspace::now(qint64 runId)
{
    return must(ChangeFollower(rest, runId, {.isLocal = true}).collect());
}

RunRecord ScriptedWorkspace::ended(qint64 runId)
{
    ChangeFollower collector(rest, runId, {.isLocal = true});
    RunRecord record;
    while (!hasEnded(record.result))
        record = must(collector.waitForChange({}).and_then([&] { return collector.collect(); }));
    return record;
}

QString task(const QString &key, const QString &parameters, const QString &more)
{
    return "{'task_key': '" + key + "', 'disable_auto_optimization': true, 'notebook_task': {'base_parameters': {"
           + parameters + "}}" + (more.isEmpty() ? more : ", " + more) + '}';
}

QString after(const QString &key)
{
    return "'depends_on': [{'task_key': '" + key + "'}]";
}

} // namespace flowbench::test
