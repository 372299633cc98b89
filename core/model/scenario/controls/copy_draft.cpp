#include "core/model/scenario/controls/copy_draft.h"

#include "core/common/base/nearest.h"
#include "core/model/scenario/values.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace flowbench::controls {
namespace {

QJsonObject editedTask(Task task, const std::function<void(Task &)> &edit)
{
    if (task.body)
        editObject(task.settings, task.kindKey(),
                   [&](QJsonObject &loop) { loop.insert(u"task", editedTask(*task.body, edit)); });
    edit(task);
    return task.settings;
}

} // namespace

void CopyDraft::refuse(const JsonPath &field, const QString &message)
{
    copy.problems.append(
        CopyProblem{{Diagnostic::Level::Error, message, scenario.locate(field), u"scenario"_s}, field});
}

void CopyDraft::warn(const JsonPath &field, const QString &message)
{
    copy.problems.append(
        CopyProblem{{Diagnostic::Level::Warning, message, scenario.locate(field), u"scenario"_s}, field});
}

SourceLocation CopyDraft::placeInBundle(const Job &changed, const JsonPath &path) const
{
    const Task *task = taskAt(changed, path);
    const Task *original = task ? job.taskOrBodyForKey(task->key) : nullptr;
    const bool hasMoved = original && changed.taskKeys() != job.taskKeys();
    return locateInOriginal(bundle, scenario, hasMoved ? original->path + path.mid(task->path.size()) : path);
}

QStringList CopyDraft::namedTasks(const Job &within, const QString &control,
                                  const std::function<bool(const Task &)> &fits, const QString &misfit)
{
    const Node value = scenario.at({control});
    const QStringList keys = value.isMap() ? value.keys() : textsOf(value);
    QStringList named;
    for (qsizetype index = 0; index < keys.size(); ++index) {
        const QString &key = keys[index];
        const Task *task = within.taskOrBodyForKey(key);
        if (task && fits(*task)) {
            named.append(key);
        } else if (task || !scenario.inherits(control)) {
            QStringList fitting;
            for (const Task *other : within.tasksAndBodies()) {
                if (fits(*other))
                    fitting.append(other->key);
            }
            const QString fault =
                task ? misfit.arg(key) : Tr::tr("The job '%1' has no task '%2'.").arg(scenario.job(), key);
            refuse({control, value.isMap() ? key : QString::number(index)}, fault + suggestion(key, fitting));
        }
    }
    return named;
}

void CopyDraft::editTasks(const std::function<void(Task &)> &edit)
{
    QJsonArray tasks;
    const QJsonArray before = copy.settings.value(u"tasks").toArray();
    const bool isAsRead = before == job.settings().value(u"tasks").toArray();
    for (const QJsonValue task : before)
        tasks.append(editedTask(isAsRead ? job.tasks()[tasks.size()] : Task::fromSettings(task.toObject()), edit));
    copy.settings.insert(u"tasks", tasks);
}

void CopyDraft::editReferringTexts(const std::function<QString(const QString &)> &edit)
{
    const TextMapper mapper = [&](const QString &text, const JsonPath &) { return edit(text); };
    editTasks([&](Task &task) { task.settings = mapReferringTexts(task, mapper); });
    if (copy.settings.contains(u"parameters"))
        copy.settings.insert(u"parameters", mapTexts(copy.settings.value(u"parameters"), mapper));
}

const Task *taskAt(const Job &job, const JsonPath &path)
{
    const qsizetype index = path.size() > 1 && path.first() == u"tasks" ? path[1].toInt() : job.tasks().size();
    if (index >= job.tasks().size())
        return nullptr;
    const Task &task = job.tasks()[index];
    return task.body && path.mid(0, task.body->path.size()) == task.body->path ? task.body.get() : &task;
}

QString withoutReferences(QString json)
{
    // In JSON, {{ and ${ can only stand inside a string, where an escape means the same.
    static const QRegularExpression secondBrace(uR"((?<=[{$])\{)"_s);
    return json.replace(secondBrace, u"\\u007b"_s);
}

} // namespace flowbench::controls
