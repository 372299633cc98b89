#include "core/run/deploy/libraries.h"

#include "core/model/bundle/local_paths.h"

#include <QDir>
#include <QVersionNumber>

namespace flowbench {
namespace {

/// Replaces each item of the list under `key` by the items that `expand` returns.
void expandList(QJsonObject &parent, const QString &key, const JsonPath &parentPath,
                const std::function<QJsonArray(const QJsonValue &item, const JsonPath &path)> &expand)
{
    if (!parent.contains(key))
        return;
    const QJsonArray items = parent.value(key).toArray();
    QJsonArray expanded;
    for (qsizetype i = 0; i < items.size(); ++i) {
        for (const auto &item : expand(items[i], parentPath + JsonPath{key, QString::number(i)}))
            expanded.append(item);
    }
    parent.insert(key, expanded);
}

void mapTaskLibraries(QJsonObject &task, const JsonPath &taskPath, const LibraryMapper &mapper)
{
    expandList(task, u"libraries"_s, taskPath, [&](const QJsonValue &library, const JsonPath &path) {
        const QString field = library[u"whl"].isString() ? u"whl"_s : u"jar"_s;
        const QString pattern = library[field].toString();
        if (!isLocalPath(pattern))
            return QJsonArray{library};
        QJsonArray libraries;
        for (const QString &file : mapper(QDir::cleanPath(pattern), path + JsonPath{field}))
            libraries.append(QJsonObject{{field, file}});
        return libraries;
    });
    if (task.contains(u"for_each_task")) {
        editObject(task, u"for_each_task"_s, [&](QJsonObject &loop) {
            editObject(loop, u"task"_s, [&](QJsonObject &body) {
                mapTaskLibraries(body, taskPath + JsonPath{u"for_each_task"_s, u"task"_s}, mapper);
            });
        });
    }
}

/// Orders `1.9` before `1.10`, and `1.0rc1` before `1.0` before `1.0+local`.
bool isOlder(const QString &a, const QString &b)
{
    const auto parts = [](const QString &version) {
        qsizetype end = 0;
        const QVersionNumber release = QVersionNumber::fromString(version, &end).normalized();
        const QString rest = version.mid(end);
        const bool isPrerelease = !rest.isEmpty() && !rest.startsWith(u'+') && !rest.startsWith(u".post");
        return std::tuple(release, !isPrerelease, rest.size(), rest);
    };
    return parts(a) < parts(b);
}

} // namespace

QJsonObject mapLocalLibraries(QJsonObject settings, const LibraryMapper &mapper)
{
    expandList(settings, u"tasks"_s, {}, [&](const QJsonValue &item, const JsonPath &path) {
        QJsonObject task = item.toObject();
        mapTaskLibraries(task, path, mapper);
        return QJsonArray{task};
    });
    const auto mapDependency = [&](const QJsonValue &dependency, const JsonPath &path) {
        if (!isLocalDependency(dependency.toString()))
            return QJsonArray{dependency};
        const QString text = dependency.toString();
        const qsizetype extrasAt =
            text.endsWith(u']') && text.contains(u".whl[") ? text.lastIndexOf(u'[') : text.size();
        QJsonArray files;
        for (const QString &file : mapper(QDir::cleanPath(text.first(extrasAt)), path))
            files.append(file + text.sliced(extrasAt));
        return files;
    };
    expandList(settings, u"environments"_s, {}, [&](const QJsonValue &item, const JsonPath &path) {
        QJsonObject environment = item.toObject();
        editObject(environment, u"spec"_s, [&](QJsonObject &spec) {
            for (const QString &key : {u"dependencies"_s, u"java_dependencies"_s})
                expandList(spec, key, path + JsonPath{u"spec"_s}, mapDependency);
        });
        return QJsonArray{environment};
    });
    // A pipeline has its `libraries` and `environment` at the top level.
    mapTaskLibraries(settings, {}, mapper);
    if (settings.contains(u"environment")) {
        editObject(settings, u"environment"_s, [&](QJsonObject &environment) {
            expandList(environment, u"dependencies"_s, {u"environment"_s}, mapDependency);
        });
    }
    return settings;
}

QStringList withoutOlderWheels(const QStringList &files)
{
    const auto part = [](const QString &file, int position) {
        return QFileInfo(file).fileName().section(u'-', position, position);
    };
    QStringList newest = files;
    newest.removeIf([&](const QString &file) {
        return file.endsWith(u".whl") && std::any_of(files.begin(), files.end(), [&](const QString &other) {
                   return other.endsWith(u".whl") && part(other, 0) == part(file, 0)
                          && isOlder(part(file, 1), part(other, 1));
               });
    });
    return newest;
}

} // namespace flowbench
