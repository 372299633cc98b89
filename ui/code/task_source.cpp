#include "ui/code/task_source.h"

#include "core/common/base/files.h"
#include "core/results/history/history.h"
#include "core/run/client/client_run.h"
#include "core/run/runner/code_changes.h"

#include <QDir>
#include <QJsonDocument>

namespace flowbench::ui {
namespace {

constexpr qint64 maxSourceBytes = qint64(20) * 1024 * 1024;

/// Joins the cells into one text. Breakpoints use its line numbers, so the runtime's `listed_line` must match them.
QString notebookCells(const QJsonValue &notebook)
{
    QStringList cells;
    for (const auto &entry : notebook[u"cells"].toArray()) {
        const QJsonObject cell = entry.toObject();
        QString source = cell[u"source"].toString(toTextList(cell[u"source"]).join(QString()));
        if (cell[u"cell_type"].toString() != u"code")
            source = u"# "_s + source.replace(u'\n', u"\n# "_s);
        cells.append(Tr::tr("# Cell %1").arg(cells.size() + 1) + u'\n' + source);
    }
    return cells.join(u"\n\n");
}

SourceText sourceText(const SourceLocation &location, const QString &path, const QByteArray &content)
{
    const Result<QJsonValue> notebook = location.file.endsWith(u".ipynb") ? parseJson(content) : badInput({});
    if (notebook)
        return {{location.file}, path, notebookCells(*notebook)};
    return {location, path, QString::fromUtf8(content)};
}

SourceText settingsText(const KeptRun &run, const Task *task)
{
    return {
        {u"settings.json"_s}, {}, QString::fromUtf8(QJsonDocument(task ? task->settings : run.origin.job).toJson())};
}

} // namespace

Result<SourceText> readSource(const Bundle &bundle, const SourceLocation &location)
{
    const QFileInfo file(QDir(bundle.root).filePath(location.file));
    if (!file.isFile())
        return badInput(Tr::tr("There is no file '%1'.").arg(location.file));
    if (file.size() > maxSourceBytes)
        return badInput(Tr::tr("'%1' is too large to show.").arg(location.file));
    const QByteArray content = TRY(readFile(file.filePath()));
    return sourceText(location, file.filePath(), content);
}

Result<SourceText> readKeptSource(const KeptRun &run, SourceLocation location, const Task *task)
{
    const QDir root(run.origin.bundleRoot);
    const QDir syncRoot(run.origin.syncRoot);
    if (const QString code = task ? codeFileOf(*task, run.origin) : QString();
        location.file.isEmpty() && !code.isEmpty())
        location = {root.relativeFilePath(syncRoot.filePath(code))};
    if (location.file.isEmpty())
        return settingsText(run, task);
    const QString path = keptCodeFolder.toString() + syncRoot.relativeFilePath(root.filePath(location.file));
    History history = TRY(History::open());
    const KeptFiles files = TRY(history.files(run.record.id, path));
    if (!files.contains(path))
        return badInput(Tr::tr("'%1' was not kept with this run.").arg(location.file));
    return sourceText(location, {}, files[path]);
}

Result<SourceText> readClientSource(const KeptRun &run, SourceLocation location, const Task *task,
                                    const std::stop_token &stop)
{
    // For a run on Databricks, the local workspace may have a different file at the same path.
    if (run.record.isRemote())
        return settingsText(run, task);
    if (location.file.isEmpty() && task)
        location = {(task->body ? *task->body : *task).codePath()};
    if (location.file.isEmpty())
        return settingsText(run, task);
    const WorkspaceFile file = TRY(readWorkspaceFile(location.file, stop));
    SourceText source = sourceText({location.file + u'.' + file.type, location.line}, {}, file.content);
    source.location.file = location.file;
    source.suffix = file.type;
    return source;
}

SourceLocation sourceOf(const JobPlan &plan, const Task *task)
{
    if (!task)
        return plan.locate({});
    const QString code = (task->body ? *task->body : *task).codePath();
    const QString file = code.isEmpty() ? QString() : plan.bundle.localFile(code);
    return file.isEmpty() ? plan.locate(task->path) : SourceLocation{QDir(plan.bundle.root).relativeFilePath(file)};
}

} // namespace flowbench::ui
