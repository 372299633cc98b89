#include "ui/code/copy_diff.h"

#include "core/model/jobs/job.h"
#include "core/model/scenario/yaml_diff.h"

namespace flowbench::ui {
namespace {

QStringList partDiff(const QString &title, const QJsonObject &before, const QJsonObject &after)
{
    if (before == after)
        return {};
    return QStringList{u"@@ %1 @@"_s.arg(title)} << changedLines(before, after) << QString();
}

QJsonObject withoutTasks(QJsonObject settings)
{
    settings.remove(u"tasks");
    return settings;
}

} // namespace

QString copyDiff(const QJsonObject &job, const QJsonObject &copy)
{
    const Job before(job);
    const Job after(copy);
    QStringList keys = before.taskKeys() + after.taskKeys();
    keys.removeDuplicates();
    QStringList lines = partDiff(Tr::tr("the job"), withoutTasks(job), withoutTasks(copy));
    for (const QString &key : std::as_const(keys)) {
        const auto settingsIn = [&](const Job &side) {
            return side.taskForKey(key) ? side.taskForKey(key)->settings : QJsonObject();
        };
        lines += partDiff(Tr::tr("task %1").arg(key), settingsIn(before), settingsIn(after));
    }
    return lines.join(u'\n');
}

} // namespace flowbench::ui
