#include "core/common/base/storage_paths.h"

#include "core/common/base/text.h"

#include <QDir>
#include <QRegularExpression>

namespace flowbench {

QString mountedPath(const QString &uri)
{
    static const QRegularExpression form(uR"((?s)\A(?:(\w+):(?://([^/]*))?)?(.*))"_s);
    static const QRegularExpression cloud(uR"(\A(s3[an]?|abfss?|wasbs?|adl|gs)\z)"_s);
    const QRegularExpressionMatch parts = form.match(uri);
    const QString scheme = parts.captured(1);
    QStringList steps = QDir::cleanPath(u'/' + parts.captured(3)).split(u'/', Qt::SkipEmptyParts);
    steps.removeAll(u".."_s);
    const QString top = steps.value(0);
    if (scheme.contains(cloud) && !parts.captured(2).isEmpty())
        return u'/' + (QStringList{u"cloud"_s, scheme, parts.captured(2)} + steps).join(u'/');
    if (!scheme.isEmpty() && scheme != u"dbfs" && scheme != u"file")
        return {};
    if (top == u"Volumes" || top == u"Workspace" || (scheme == u"file" && top == u"dbfs"))
        return u'/' + steps.join(u'/');
    if (scheme == u"file" && top != u"databricks-datasets")
        return {};
    if (top == u".tables" || top == u".cloud") // The engine's own names for these places.
        steps.first().remove(0, 1);
    else
        steps.prepend(u"dbfs"_s);
    return u'/' + steps.join(u'/');
}

QString storageUri(const QString &mountedPath)
{
    const QString top = mountedPath.section(u'/', 1, 1);
    if (top == u"cloud")
        return mountedPath.section(u'/', 2, 2) + u"://"_s + mountedPath.section(u'/', 3);
    return top == u"dbfs" ? u"dbfs:/"_s + mountedPath.section(u'/', 2) : mountedPath;
}

} // namespace flowbench
