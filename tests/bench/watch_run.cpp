// watch_run PROFILE RUN_ID TASK: attaches as the window does with that task selected, and prints when each task's end
// was told, and how many outputs came.
#include "core/run/runner/attach.h"

#include <QCoreApplication>
#include <QDateTime>

#include <iostream>

using namespace flowbench;

int main(int argc, char *argv[])
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    QJsonObject endedMs;
    const auto note = [&](const RunRecord &record) {
        for (const auto &[key, task] : record.tasks.asKeyValueRange()) {
            if (hasEnded(task.state) && !endedMs.contains(key))
                endedMs.insert(key, QDateTime::currentMSecsSinceEpoch());
        }
    };
    const RemoteOptions remote{.profile = arguments.value(1), .selectedTask = [&] { return arguments.value(3); }};
    const Result<RunRecord> record = attachRun(remote, arguments.value(2), nullptr, {.onRecord = note}, {});
    if (!record) {
        std::cerr << record.error().message.toStdString() << '\n';
        return 1;
    }
    const qint64 outputs = std::ranges::count_if(
        record->tasks, [](const TaskRecord &task) { return task.output && !task.logs.isEmpty(); });
    std::cout << compactJson(QJsonObject{{u"ended_ms"_s, endedMs}, {u"outputs"_s, outputs}}).toStdString() << '\n';
    return 0;
}
