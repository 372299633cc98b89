#include "core/run/runner/record_view.h"

#include <QDir>

namespace flowbench {
namespace {

/// Makes the paths in errors relative to the bundle root. The workspace reports them relative to the sync root.
void rebaseErrors(TaskRecord &task, const Bundle &bundle)
{
    const auto rebase = [&](std::optional<TaskError> &error) {
        if (error && !error->file.isEmpty() && QDir::isRelativePath(error->file))
            error->file = QDir(bundle.root).relativeFilePath(QDir(bundle.syncRoot).filePath(error->file));
    };
    rebase(task.error);
    for (Attempt &attempt : task.attempts)
        rebase(attempt.error);
    for (Cell &cell : task.cells)
        rebase(cell.error);
    for (TaskRecord &iteration : task.iterations)
        rebaseErrors(iteration, bundle);
    if (task.child) {
        auto child = std::make_shared<RunRecord>(*task.child);
        for (TaskRecord &inner : child->tasks)
            rebaseErrors(inner, bundle);
        task.child = child;
    }
}

void showAsStub(TaskRecord &task, const Task &original, const Stub &stub)
{
    task.type = original.type;
    if (task.attempts.isEmpty())
        return;
    // Not translated, since `expect` can read it.
    task.standIn = u"The scenario stubs this task, so its code did not run."_s;
    task.parameters = QJsonValue::Undefined;
    task.cells.clear();
    task.values.removeIf([](const TextMap::iterator &value) { return value.key().startsWith(helperPrefix); });
    if (stub.rows && task.state == State::Success)
        task.sql = SqlResult{*stub.rows};
    const auto dropPlace = [](std::optional<TaskError> &error) {
        if (error)
            error = TaskError{error->type, error->message};
    };
    dropPlace(task.error);
    for (Attempt &attempt : task.attempts)
        dropPlace(attempt.error);
}

} // namespace

RunRecord asRunOfJob(RunRecord record, const Bundle &bundle, const JobCopy &copy)
{
    for (const Task &original : copy.outline.tasks()) {
        if (!record.tasks.contains(original.key))
            record.tasks.insert(original.key,
                                {original.type, State::Disabled, copy.forecasts.value(original.key).reason});
        TaskRecord &task = record.tasks[original.key];
        if (copy.stubs.contains(original.key))
            showAsStub(task, original, copy.stubs[original.key]);
        if (original.body && copy.stubs.contains(original.body->key)) {
            for (TaskRecord &iteration : task.iterations)
                showAsStub(iteration, *original.body, copy.stubs[original.body->key]);
        }
        if (bundle.syncRoot != bundle.root)
            rebaseErrors(task, bundle);
    }
    return record;
}

} // namespace flowbench
