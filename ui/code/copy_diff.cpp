#include "ui/code/copy_diff.h"

#include "core/jobs/job.h"
#include "core/scenario/values.h"
#include "core/scenario/yaml_text.h"

namespace flowbench::ui {
namespace {

QStringList changedLines(const QString &indent, const QJsonObject &before, const QJsonObject &after)
{
    QStringList keys = before.keys() + after.keys();
    keys.sort();
    keys.removeDuplicates();
    QStringList lines;
    for (const QString &key : std::as_const(keys)) {
        const auto add = [&](QChar mark, const QJsonValue &value) {
            for (const QString &line : value.isUndefined() ? QStringList() : entryLines(indent, key, nodeFor(value)))
                lines.append(mark + u" "_s + line);
        };
        if (before[key] == after[key]) {
            add(u' ', before[key]);
        } else if (before[key].isObject() && after[key].isObject()) {
            lines << u"  %1%2:"_s.arg(indent, key)
                  << changedLines(indent + u"  "_s, before[key].toObject(), after[key].toObject());
        } else {
            add(u'-', before[key]);
            add(u'+', after[key]);
        }
    }
    return lines;
}

QStringList partDiff(const QString &title, const QJsonObject &before, const QJsonObject &after)
{
    if (before == after)
        return {};
    return QStringList{u"@@ %1 @@"_s.arg(title)} << changedLines({}, before, after) << QString();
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
