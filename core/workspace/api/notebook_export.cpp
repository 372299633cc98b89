#include "core/workspace/api/notebook_export.h"

#include "core/workspace/api/run_page.h"
#include "core/workspace/scheduler/task_run.h"

#include <QUrl>

namespace flowbench {
namespace {

QJsonObject commandJson(const Cell &cell, qsizetype position, const std::optional<QString> &exitValue)
{
    QJsonArray items;
    if (!cell.printed.isEmpty())
        items.append(QJsonObject{{u"type"_s, u"ansi"_s}, {u"name"_s, u"stdout"_s}, {u"data"_s, cell.printed}});
    if (exitValue)
        items.append(QJsonObject{{u"type"_s, u"raw"_s}, {u"data"_s, *exitValue}});
    QJsonObject command{{u"version"_s, u"CommandV1"_s},
                        {u"position"_s, position},
                        {u"command"_s, cell.source},
                        {u"commandTitle"_s, cell.title},
                        {u"state"_s, cell.error ? u"error"_s : u"finished"_s},
                        {u"results"_s, QJsonObject{{u"type"_s, u"listResults"_s}, {u"data"_s, items}}}};
    if (cell.error) {
        command.insert(u"errorSummary", errorSummary(*cell.error));
        command.insert(u"error", cell.error->trace);
        command.insert(u"errorTraceType", u"baseError"_s);
    }
    return command;
}

} // namespace

QJsonObject notebookViewJson(const TaskRun &run)
{
    const QList<Cell> &cells = run.results().detail.cells;
    QJsonArray commands;
    for (const Cell &cell : cells)
        commands.append(
            commandJson(cell, commands.size() + 1, &cell == &cells.last() ? run.results().output : std::nullopt));
    const QString name = run.task().codePath().section(u'/', -1);
    const QJsonObject model{{u"version"_s, u"NotebookV1"_s},
                            {u"name"_s, name},
                            {u"language"_s, cells.value(0).language == u"sql" ? u"sql"_s : u"python"_s},
                            {u"commands"_s, commands}};
    const QString script = u"<script>var __DATABRICKS_NOTEBOOK_MODEL = '%1';</script>"_s.arg(
        QLatin1String(compactJson(model).toPercentEncoding().toBase64()));
    return {{u"name"_s, name}, {u"type"_s, u"NOTEBOOK"_s}, {u"content"_s, attemptPage(run, script)}};
}

} // namespace flowbench
