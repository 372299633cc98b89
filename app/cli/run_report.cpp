#include "run_report.h"

#include "terminal.h"

namespace flowbench::cli {

RunListener progressPrinter(Detail detail)
{
    const auto onRecord = [detail, reported = QHash<QString, QString>()](const RunRecord &record) mutable {
        const QString step = record.then.isEmpty() ? QString() : record.then.last().name + u": "_s;
        visitTasks(record.latest(), [&](const QString &key, const TaskRecord &task) {
            const QString name = step + key;
            const QString progress = progressOf(task);
            if (progress.isEmpty() || (detail == Detail::Preparation && task.state != State::Pending))
                return;
            // The final report shows only the last attempt's error, so the errors of retried attempts are printed here.
            const qsizetype triedAgain = task.attempts.size() - (hasEnded(task.state) ? 1 : 0);
            for (qsizetype index = 0; index < triedAgain && detail == Detail::Tasks; ++index) {
                const QString attempt = Tr::tr("%1, attempt %2").arg(name).arg(index + 1);
                if (const auto &error = task.attempts[index].error; error && !reported.contains(attempt))
                    printProgress(reported[attempt] = errorLine(attempt, *error).trimmed());
            }
            if (std::exchange(reported[name], progress) != progress)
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
