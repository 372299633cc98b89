#include "ui/code/copy_diff.h"

#include "core/jobs/job.h"
#include "core/scenario/values.h"
#include "core/scenario/yaml_text.h"

#include <dtl/dtl.hpp>

namespace flowbench::ui {
namespace {

std::vector<std::string> linesOf(const QJsonObject &settings)
{
    std::vector<std::string> lines;
    for (const QString &line : mapLines(nodeFor(settings)))
        lines.push_back(line.toStdString());
    return lines;
}

QStringList partDiff(const QString &title, const QJsonObject &before, const QJsonObject &after)
{
    if (before == after)
        return {};
    dtl::Diff<std::string> diff(linesOf(before), linesOf(after));
    diff.compose();
    QStringList lines{u"@@ %1 @@"_s.arg(title)};
    for (const auto &[line, edit] : diff.getSes().getSequence()) {
        const QChar mark = edit.type == dtl::SES_ADD ? u'+' : edit.type == dtl::SES_DELETE ? u'-' : u' ';
        lines.append(mark + u" "_s + QString::fromStdString(line));
    }
    return lines << QString();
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
