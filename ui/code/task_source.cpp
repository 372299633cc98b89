#include "ui/code/task_source.h"

#include "core/base/files.h"

#include <QDir>

namespace flowbench::ui {
namespace {

constexpr qint64 maxSourceBytes = qint64(20) * 1024 * 1024;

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

} // namespace

Result<SourceText> readSource(const Bundle &bundle, const SourceLocation &location)
{
    const QFileInfo file(QDir(bundle.root).filePath(location.file));
    if (!file.isFile())
        return badInput(Tr::tr("There is no file '%1'.").arg(location.file));
    if (file.size() > maxSourceBytes)
        return badInput(Tr::tr("'%1' is too large to show.").arg(location.file));
    return readFile(file.filePath()).map([&](const QByteArray &content) {
        const Result<QJsonValue> notebook = file.suffix() == u"ipynb" ? parseJson(content) : badInput({});
        if (notebook)
            return SourceText{{location.file}, file.filePath(), notebookCells(*notebook)};
        return SourceText{location, file.filePath(), QString::fromUtf8(content)};
    });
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
