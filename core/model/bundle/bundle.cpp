#include "core/model/bundle/bundle.h"

#include "core/model/bundle/notebooks.h"
#include "core/model/bundle/tree.h"

#include <QDir>
#include <QJsonDocument>

namespace flowbench {
namespace {

yaml::Node resourcesOf(const Bundle &bundle, const QString &kind)
{
    return bundle.config ? (*bundle.config)[u"resources"][kind] : yaml::Node();
}

} // namespace

QStringList Bundle::jobKeys() const
{
    return resourceKeys(u"jobs"_s);
}

QStringList Bundle::resourceKeys(const QString &kind) const
{
    QStringList keys = resourcesOf(*this, kind).keys();
    keys.sort();
    return keys;
}

QJsonObject Bundle::resourceSettings(const QString &kind, const QString &key) const
{
    return resourcesOf(*this, kind)[key].toJson().toObject();
}

QStringList Bundle::keysReferredTo(const QString &kind, const QJsonValue &settings) const
{
    QStringList keys = resourceKeys(kind);
    const QByteArray text = keys.isEmpty() ? QByteArray() : compactJson(settings);
    keys.removeIf(
        [&](const QString &key) { return !text.contains(u"${resources.%1.%2.id}"_s.arg(kind, key).toUtf8()); });
    return keys;
}

QJsonObject Bundle::jobSettings(const QString &key) const
{
    return resourceSettings(u"jobs"_s, key);
}

SourceLocation Bundle::locateInJob(const QString &key, const JsonPath &path) const
{
    return locate(JsonPath{u"resources"_s, u"jobs"_s, key} + path);
}

SourceLocation Bundle::locate(const JsonPath &path) const
{
    yaml::Node node = config ? *config : yaml::Node();
    SourceLocation nearest;
    for (const QString &step : path) {
        const yaml::Node child = node.isList() ? node.items().value(step.toInt()) : node[step];
        // A map or list starts on the line below its key, where it would point at its first entry, so use the key.
        const SourceLocation place = node.isMap() && !child.isScalar() ? node.keyLocation(step) : child.location();
        if (!place.file.isEmpty())
            nearest = place;
        node = child;
    }
    return nearest;
}

QString Bundle::localFile(const QString &workspacePath) const
{
    const QString path = workspacePath.startsWith(u"/Workspace/") ? workspacePath : u"/Workspace"_s + workspacePath;
    if (filePath.isEmpty() || !QDir::cleanPath(path).startsWith(filePath + u'/'))
        return {};
    const QString file = syncRoot + QDir::cleanPath(path).mid(filePath.size());
    for (const QString &extension : notebookExtensions()) {
        if (isNotebook(file + extension))
            return file + extension;
    }
    return QFileInfo(file).isFile() ? file : QString();
}

SourceLocation Bundle::locateInFile(const QString &workspacePath, int line) const
{
    const QString path = QDir::cleanPath(workspacePath);
    if (filePath.isEmpty() || !path.startsWith(filePath + u'/'))
        return {};
    return {QDir(root).relativeFilePath(syncRoot + path.mid(filePath.size())), line};
}

QByteArray resolvedJson(const Bundle &bundle)
{
    return QJsonDocument(bundle.config->toJson().toObject()).toJson();
}

} // namespace flowbench
