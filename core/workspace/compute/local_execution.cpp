#include "core/workspace/compute/local_execution.h"

#include "core/base/json.h"
#include "core/jobs/wire_json.h"

#include <cstring>

namespace flowbench {
namespace {

using Fault = TaskEnd::Fault;

RowSet tableFrom(const QJsonValue &json)
{
    RowSet table{toTextList(json[u"columns"]), toTextList(json[u"types"]), {}, json[u"truncated"].toBool()};
    for (const QJsonArray rows = json[u"rows"].toArray(); const auto &row : rows) {
        RowSet::Row &cells = table.rows.emplaceBack();
        for (const QJsonArray values = row.toArray(); const auto &value : values)
            cells.append(value.isNull() ? std::nullopt : std::optional(value.toString()));
    }
    return table;
}

TaskEnd endFrom(const QJsonObject &event)
{
    TaskEnd end;
    if (event.contains(u"output"))
        end.output = event[u"output"].toString();
    end.error = readError(event[u"error"]);
    if (end.error)
        end.fault = event[u"fault"] == u"unsupported"_s ? Fault::Unsupported : Fault::Code;
    return end;
}

QString crashText(int exitCode)
{
    if (exitCode >= 0)
        return Tr::tr("The task's Python process exited with code %1 before the task was done.").arg(exitCode);
    return Tr::tr("The task's Python process was ended by signal %1 (%2).")
        .arg(QString::number(-exitCode), QString::fromLocal8Bit(::strsignal(-exitCode)));
}

} // namespace

LocalExecution::LocalExecution(CodeTask task, TaskObserver &observer, InterpreterPool &interpreters, Engine &engine)
    : m_task(std::move(task)), m_observer(observer), m_interpreters(interpreters), m_engine(engine),
      m_sparkUser(u"task-%1"_s.arg(m_task.taskRunId))
{
}

LocalExecution::~LocalExecution()
{
    releaseProcesses();
}

void LocalExecution::releaseProcesses()
{
    if (m_interpreter)
        std::exchange(m_interpreter, nullptr)->drop(m_number);
    if (std::exchange(m_usesEngine, false))
        m_engine.disconnectUser(m_sparkUser);
    m_engine.disconnect(this);
}

void LocalExecution::finish(const TaskEnd &end)
{
    releaseProcesses();
    m_observer.ended(end);
}

void LocalExecution::begin()
{
    const tl::expected<TaskPlan, TaskEnd> plan = planTask(m_task);
    if (!plan)
        return finish(plan.error());
    m_plan = *plan;
    for (const QString &warning : m_plan.warnings)
        m_observer.warned(warning);

    const ProgressSink progress = [this](const QString &line) {
        QMetaObject::invokeMethod(this, [this, line] { m_observer.waiting(line); }, Qt::QueuedConnection);
    };
    const auto prepare = [spec = m_plan.environment, progress](const std::stop_token &stop) {
        return ensureEnvironment(spec, progress, stop);
    };
    inBackground(this, prepare, [this](const Result<PythonEnvironment> &environment) {
        if (environment)
            return launch(*environment);
        const Error &error = environment.error();
        finish(failedEnd(error.kind == Error::Kind::BadInput ? Fault::Libraries : Fault::Machine, error.message));
    });
}

void LocalExecution::launch(const PythonEnvironment &environment)
{
    if (m_plan.runsPython && environment.pythonMinor != m_plan.environment.pythonMinor) {
        m_observer.warned(
            Tr::tr("Python 3.%1 ran in place of 3.%2, which is not installed and could not be downloaded.")
                .arg(environment.pythonMinor)
                .arg(m_plan.environment.pythonMinor));
    }
    m_observer.waiting({});
    m_plan.request.insert(u"worker_launcher", m_engine.workerLauncher(m_sparkUser));
    m_interpreter = &m_interpreters.interpreterFor(environment);
    m_number = m_interpreter->start(m_plan.request, [this](const QJsonObject &event) { handle(event); });
}

void LocalExecution::handle(const QJsonObject &event)
{
    const QString kind = event[u"event"].toString();
    if (kind == u"started") {
        m_started = true;
        m_observer.running();
    } else if (kind == u"printed") {
        m_observer.printed(event[u"text"].toString());
    } else if (kind == u"need_engine") {
        connectToEngine();
    } else if (kind == u"ended") {
        finish(endFrom(event));
    } else if (kind == u"crashed") {
        finish(failedEnd(Fault::Code, crashText(event[u"exit_code"].toInt())));
    } else if (kind == u"lost") {
        // An interpreter that cannot even start has been broken by the task's own libraries, if there are any.
        const bool byLibraries = !m_started && !m_plan.environment.requirements.isEmpty();
        finish(failedEnd(byLibraries ? Fault::Libraries : Fault::Machine,
                         Tr::tr("The Python interpreter has stopped. %1").arg(event[u"message"].toString())));
    } else {
        m_interpreter->answer(m_number, answerCall(kind, event));
    }
}

QJsonObject LocalExecution::answerCall(const QString &kind, const QJsonObject &event)
{
    const auto text = [&](QStringView key) { return event[key].toString(); };
    if (kind == u"cell") {
        m_observer.cellStarted({text(u"language"), text(u"title"), text(u"source"), event[u"line"].toInt()});
    } else if (kind == u"displayed") {
        m_observer.displayed(tableFrom(event[u"table"]));
    } else if (kind == u"answered") {
        m_observer.queryAnswered({tableFrom(event[u"table"]), text(u"query_text")});
    } else if (kind == u"get_secret") {
        return {{u"value"_s, m_observer.secret(text(u"scope"), text(u"key"))}};
    } else if (kind == u"set_value") {
        if (const Result<> set = m_observer.setTaskValue(text(u"key"), text(u"json")); !set)
            return {{u"error"_s, set.error().message}};
    } else if (kind == u"get_value") {
        const Result<QString> value = m_observer.taskValue(text(u"task_key"), text(u"key"));
        if (value)
            return {{u"json"_s, *value}};
        if (value.error().kind != Error::Kind::NotFound)
            return {{u"error"_s, value.error().message}};
    }
    return {};
}

void LocalExecution::connectToEngine()
{
    m_usesEngine = true;
    const auto showWait = [this] {
        if (const EngineStatus status = m_engine.status(); status.phase != EngineStatus::Phase::Ready)
            m_observer.waiting(status.detail);
    };
    const QMetaObject::Connection watch = connect(&m_engine, &Engine::statusChanged, this, showWait);
    connect(&m_engine, &Engine::crashed, this,
            [this](const QString &message) { finish(failedEnd(Fault::Machine, message)); });
    showWait();
    m_engine.connectTo(m_task.sandbox, m_sparkUser, this, [this, watch](const Result<QJsonObject> &connection) {
        disconnect(watch);
        if (!m_interpreter)
            return;
        if (!connection)
            return finish(failedEnd(Fault::Machine, connection.error().message));
        m_observer.running();
        m_interpreter->answer(m_number, *connection);
    });
}

} // namespace flowbench
