#include "core/workspace/data_api/confined_path.h"

#include "core/common/base/endpoint.h"
#include "core/common/base/files.h"

#include <QDir>
#include <QFileInfo>
#include <QThreadPool>
#include <QUuid>

namespace flowbench {
namespace {

constexpr qsizetype maxNameBytes = 248; // Leaves room for a notebook's extension.
constexpr qsizetype maxPathBytes = 3000;

} // namespace

Result<QStringList> stepsOfPath(const QString &path)
{
    const QStringList steps = path.split(u'/', Qt::SkipEmptyParts);
    const auto isLong = [](const QString &step) { return step.toUtf8().size() > maxNameBytes; };
    if (path.toUtf8().size() > maxPathBytes || std::ranges::any_of(steps, isLong))
        return badInput(u"A path has at most %1 bytes, and a name in it %2."_s.arg(maxPathBytes).arg(maxNameBytes));
    if (!path.startsWith(u'/'))
        return badInput(u"Path (%1) doesn't start with '/'"_s.arg(path));
    if (steps.contains(u".."_s) || steps.contains(u"."_s))
        return badInput(u"Path (%1) must not contain '.' or '..' as a name."_s.arg(path));
    if (std::ranges::any_of(path, [](QChar character) { return character < u' '; }))
        return badInput(u"A path must not contain control characters."_s);
    return steps;
}

Result<QString> confinedFile(const QString &root, const QStringList &steps)
{
    QString file = root;
    for (const QString &step : steps) {
        file += u'/' + step;
        // A dangling link has no canonical path. Refuse it too, since a write would follow it.
        if (const QFileInfo info(file);
            info.isSymLink()
            && !(info.canonicalFilePath() + u'/').startsWith(QFileInfo(root).canonicalFilePath() + u'/'))
            return badInput(u"'%1' is a symbolic link that leads out of its root, or to nothing."_s.arg(step));
    }
    return file;
}

bool isBlockedByFile(QString folder)
{
    while (!QFileInfo::exists(folder))
        folder = QFileInfo(folder).path();
    return !QFileInfo(folder).isDir();
}

Result<> discardTree(const QString &path)
{
    const QString trash = workspaceFolder() + u"/trash"_s;
    const bool isMoved = QFileInfo(path).isDir() && makeFolder(trash)
                         && QDir().rename(path, trash + u'/' + QUuid::createUuid().toString(QUuid::Id128));
    if (!isMoved)
        return removeTree(path);
    QThreadPool::globalInstance()->start([trash] {
        for (const QFileInfo &entry : QDir(trash).entryInfoList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot))
            std::ignore = removeTree(entry.filePath());
    });
    return {};
}

} // namespace flowbench
