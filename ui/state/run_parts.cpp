#include "ui/state/run_parts.h"

namespace flowbench::ui {

QList<RunPart> partsOf(const RunRecord &run)
{
    QList<RunPart> parts;
    for (const auto &[key, task] : run.tasks.asKeyValueRange())
        parts.append({key, &task});
    return parts;
}

QList<RunPart> partsOf(const TaskRecord &task)
{
    if (task.child)
        return partsOf(*task.child);
    QList<RunPart> parts;
    for (const TaskRecord &iteration : task.iterations)
        parts.append({QString::number(parts.size()), &iteration});
    return parts;
}

const TaskRecord *partAt(const TaskRecord *task, const QStringList &path)
{
    for (const RunPart &part : !task || path.isEmpty() ? QList<RunPart>() : partsOf(*task)) {
        if (part.key == path.first())
            return partAt(part.record, path.mid(1));
    }
    return task;
}

QStringList pathToFirstFailure(const QList<RunPart> &parts)
{
    const auto endOf = [](const RunPart &part) { return part.record->startedMs + part.record->durationMs; };
    const RunPart *first = nullptr;
    for (const RunPart &part : parts) {
        if (hasFailed(*part.record) && (!first || endOf(part) < endOf(*first)))
            first = &part;
    }
    return first ? QStringList{first->key} + pathToFirstFailure(partsOf(*first->record)) : QStringList();
}

bool hasFailed(const TaskRecord &task)
{
    return task.state == State::Failed || task.state == State::TimedOut;
}

} // namespace flowbench::ui
