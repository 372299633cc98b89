#include "core/model/bundle/glob.h"

#include <QDir>

#include <fnmatch.h>

namespace flowbench {

bool isGlob(const QString &pattern)
{
    return pattern.contains(u'*') || pattern.contains(u'?') || pattern.contains(u'[');
}

bool globMatches(const QString &pattern, const QString &path)
{
    return ::fnmatch(QFile::encodeName(pattern).constData(), QFile::encodeName(path).constData(), FNM_PATHNAME) == 0;
}

QStringList expandGlob(const QString &folder, const QString &pattern)
{
    QStringList matches{pattern.startsWith(u'/') ? QString() : folder};
    for (const QString &step : QDir::cleanPath(pattern).split(u'/', Qt::SkipEmptyParts)) {
        QStringList deeper;
        for (const QString &parent : matches) {
            const QStringList names =
                isGlob(step) ? QDir(parent + u'/').entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot)
                             : QStringList{step};
            for (const QString &name : names) {
                const QString path = QDir::cleanPath(parent + u'/' + name);
                if (isGlob(step) ? globMatches(step, name) : QFile::exists(path))
                    deeper.append(path);
            }
        }
        matches = deeper;
    }
    std::sort(matches.begin(), matches.end(), beforeInBytes);
    return matches;
}

bool beforeInBytes(const QString &a, const QString &b)
{
    return a.toUtf8() < b.toUtf8();
}

} // namespace flowbench
