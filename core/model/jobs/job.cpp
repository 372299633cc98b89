#include "core/model/jobs/job.h"

namespace flowbench {
namespace {

QSet<QString> reachable(const QString &start, const std::function<QStringList(const QString &)> &neighbours)
{
    QSet<QString> seen;
    QStringList open = neighbours(start);
    while (!open.isEmpty()) {
        const QString key = open.takeLast();
        if (!seen.contains(key)) {
            seen.insert(key);
            open += neighbours(key);
        }
    }
    return seen;
}

} // namespace

QStringList runIfNames()
{
    // In the order of the enumerators.
    return {u"ALL_SUCCESS"_s, u"AT_LEAST_ONE_SUCCESS"_s, u"NONE_FAILED"_s,
            u"ALL_DONE"_s,    u"AT_LEAST_ONE_FAILED"_s,  u"ALL_FAILED"_s};
}

QString runIfName(RunIf runIf)
{
    return runIfNames().at(static_cast<int>(runIf));
}

std::optional<RunIf> runIfForName(QStringView name)
{
    const qsizetype index = runIfNames().indexOf(name);
    return index < 0 ? std::nullopt : std::optional(static_cast<RunIf>(index));
}

QStringList taskTypesIn(const QJsonObject &settings)
{
    QStringList types;
    for (auto entry = settings.begin(); entry != settings.end(); ++entry) {
        if (const QString key = entry.key(); key.endsWith(u"_task") && entry->isObject())
            types.append(key.chopped(5));
    }
    return types;
}

Task Task::fromSettings(const QJsonObject &settings, const JsonPath &path)
{
    Task task;
    task.key = settings[u"task_key"].toString();
    task.type = taskTypesIn(settings).value(0);
    task.kind = taskKindForName(task.type);
    if (const QString rule = settings[u"run_if"].toString(); !rule.isEmpty())
        task.runIf = runIfForName(rule).value_or(RunIf::AllSuccess);
    task.disabled = settings[u"disabled"].toBool();
    task.path = path;
    task.settings = settings;
    for (const QJsonValue entry : settings[u"depends_on"].toArray()) {
        const QString outcome = plainText(entry[u"outcome"]);
        task.dependsOn.append(
            {entry[u"task_key"].toString(), outcome.isEmpty() ? std::nullopt : std::optional(outcome == u"true")});
    }
    if (const QJsonValue body = task.isLoop() ? task.kindSettings().value(u"task") : QJsonValue(); body.isObject())
        task.body = std::make_shared<Task>(fromSettings(body.toObject(), path + JsonPath{task.kindKey(), u"task"_s}));
    return task;
}

QString Task::codePath() const
{
    QJsonValue value = kindSettings();
    for (const QString &key : traits().codeField.split(u'.'))
        value = std::as_const(value)[key];
    return traits().code == TaskTraits::Code::Folder ? QString() : value.toString();
}

Job::Job(const QJsonObject &settings) : m_settings(settings)
{
    for (const QJsonValue entry : settings[u"tasks"].toArray()) {
        const Task task = Task::fromSettings(entry.toObject(), {u"tasks"_s, QString::number(m_tasks.size())});
        m_indexForKey.insert(task.key, m_tasks.size());
        for (const Dependency &dependency : task.dependsOn) {
            QStringList &dependents = m_dependents[dependency.taskKey];
            if (dependents.isEmpty() || dependents.last() != task.key)
                dependents.append(task.key);
        }
        m_tasks.append(task);
    }
}

QList<JobParameter> Job::parameters() const
{
    QList<JobParameter> parameters;
    for (const QJsonValue entry : m_settings[u"parameters"].toArray())
        parameters.append({entry[u"name"].toString(), plainText(entry[u"default"])});
    return parameters;
}

QString Job::warehouseId() const
{
    for (const Task *task : tasksAndBodies()) {
        if (const QString id = task->kindSettings().value(u"warehouse_id").toString();
            !id.isEmpty() && !id.contains(u'{'))
            return id;
    }
    return {};
}

QStringList Job::parameterNames() const
{
    QStringList names;
    for (const JobParameter &parameter : parameters())
        names.append(parameter.name);
    return names;
}

QStringList Job::taskKeys() const
{
    QStringList keys;
    for (const Task &task : m_tasks)
        keys.append(task.key);
    return keys;
}

const Task *Job::taskForKey(const QString &key) const
{
    const auto found = m_indexForKey.constFind(key);
    return found == m_indexForKey.cend() ? nullptr : &m_tasks.at(*found);
}

QList<const Task *> Job::tasksAndBodies() const
{
    QList<const Task *> all;
    for (const Task &task : m_tasks) {
        all.append(&task);
        if (task.body)
            all.append(task.body.get());
    }
    return all;
}

const Task *Job::taskOrBodyForKey(const QString &key) const
{
    if (const Task *task = taskForKey(key))
        return task;
    for (const Task &task : m_tasks) {
        if (task.body && task.body->key == key)
            return task.body.get();
    }
    return nullptr;
}

bool Job::hasTaskOfKind(TaskKind kind) const
{
    return std::ranges::count(tasksAndBodies(), kind, &Task::kind) > 0;
}

QStringList Job::dependencies(const QString &key) const
{
    QStringList keys;
    if (const Task *task = taskForKey(key)) {
        for (const Dependency &dependency : task->dependsOn) {
            if (taskForKey(dependency.taskKey))
                keys.append(dependency.taskKey);
        }
    }
    keys.removeDuplicates();
    return keys;
}

QSet<QString> Job::ancestors(const QString &key) const
{
    return reachable(key, [this](const QString &from) { return dependencies(from); });
}

QSet<QString> Job::descendants(const QString &key) const
{
    return reachable(key, [this](const QString &from) { return dependents(from); });
}

QList<const Task *> Job::inRunOrder() const
{
    QList<const Task *> order;
    QHash<QString, qsizetype> awaited;
    for (const Task &task : m_tasks) {
        awaited.insert(task.key, dependencies(task.key).size());
        if (awaited.value(task.key) == 0)
            order.append(&task);
    }
    for (qsizetype next = 0; next < order.size(); ++next) {
        for (const QString &dependent : dependents(order.at(next)->key)) {
            if (--awaited[dependent] == 0)
                order.append(taskForKey(dependent));
        }
    }
    return order;
}

} // namespace flowbench
