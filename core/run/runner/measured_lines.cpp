#include "core/run/runner/measured_lines.h"

#include "core/common/base/files.h"

#include <QDir>

namespace flowbench {

namespace {

QJsonObject namedCode(const Bundle &bundle)
{
    QStringList paths;
    QStringList packages;
    for (const QString &key : bundle.jobKeys()) {
        for (const Job job(bundle.jobSettings(key)); const Task *task : job.tasksAndBodies()) {
            paths.append(task->codePath());
            packages.append(task->kindSettings().value(u"package_name").toString().replace(u'-', u'_'));
        }
    }
    for (const QString &key : bundle.resourceKeys(u"pipelines"_s)) {
        for (const QJsonValue library : bundle.resourceSettings(u"pipelines"_s, key).value(u"libraries").toArray())
            paths << library[u"notebook"][u"path"].toString() << library[u"file"][u"path"].toString()
                  << library[u"glob"][u"include"].toString().section(u'*', 0, 0);
    }
    paths.removeIf([&](const QString &path) { return !path.startsWith(bundle.filePath); });
    return {{u"code"_s, QJsonArray::fromStringList(paths)}, {u"packages"_s, QJsonArray::fromStringList(packages)}};
}

QSet<int> linesIn(const QJsonValue &list)
{
    const QList<int> lines = readList(list, [](const QJsonValue &line) { return line.toInt(); });
    return {lines.begin(), lines.end()};
}

} // namespace

Result<QMap<QString, FileLines>> measuredLines(HelperRuns &helpers, const Bundle &bundle, const QString &folder)
{
    QJsonObject input = namedCode(bundle);
    input.insert(u"folder", folder);
    input.insert(u"root", bundle.filePath);
    const TaskRecord task = TRY(helpers.runNotebook(u"lines"_s, input));
    if (task.error)
        return fail(Error::Kind::Io, task.error->message);
    const QJsonValue report = TRY(readFile(folder + u"/report.json"_s).and_then(parseJson));
    QMap<QString, FileLines> files;
    for (const QString &name : report.toObject().keys())
        files.insert(QDir(bundle.syncRoot).filePath(name),
                     {linesIn(report[name][u"statements"]), linesIn(report[name][u"executed"])});
    return files;
}

} // namespace flowbench
