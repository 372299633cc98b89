#include "run_report.h"

#include "terminal.h"

namespace flowbench::cli {

RunListener progressPrinter(Detail detail)
{
    const auto onRecord = [detail, told = QHash<QString, QString>()](const RunRecord &record) mutable {
        const QString step = record.then.isEmpty() ? QString() : record.then.last().name + u": "_s;
        visitTasks(record.latest(), [&](const QString &key, const TaskRecord &task) {
            const QString name = step + key;
            const QString progress = progressOf(task);
            if (progress.isEmpty() || (detail == Detail::Preparation && task.state != State::Pending))
                return;
            if (std::exchange(told[name], progress) != progress)
                printProgress(name + u": "_s + progress);
        });
    };
    return {printProgress, onRecord};
}

Exit exitFor(const RunRecord &record)
{
    if (!record.machineFault.isEmpty())
        return Exit::CouldNotRun;
    return record.passed ? Exit::Passed : Exit::NotPassed;
}

} // namespace flowbench::cli
