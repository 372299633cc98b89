#include "core/workspace/api/notebook_export.h"

#include "core/workspace/api/run_page.h"
#include "core/workspace/scheduler/task_run.h"

#include <QUuid>

namespace flowbench {
namespace {

QString sourceWithMagic(const Cell &cell, const QString &notebookLanguage)
{
    if (cell.language == notebookLanguage)
        return cell.source;
    const bool takesArguments = cell.language == u"run" || cell.language == u"fs";
    const QString magic = cell.language == u"markdown" ? u"md"_s : cell.language;
    return u'%' + magic + (takesArguments ? u' ' : u'\n') + cell.source;
}

QJsonObject commandJson(const Cell &cell, const std::optional<QString> &exitValue, const TraceFormatter &traceOf)
{
    QJsonArray items;
    if (!cell.printed.isEmpty())
        items.append(QJsonObject{{u"type"_s, u"ansi"_s}, {u"name"_s, u"stdout"_s}, {u"data"_s, cell.printed}});
    if (exitValue)
        items.append(QJsonObject{{u"type"_s, u"raw"_s}, {u"data"_s, *exitValue}});
    QJsonObject command{{u"version"_s, u"CommandV1"_s},
                        {u"guid"_s, QUuid::createUuid().toString(QUuid::WithoutBraces)},
                        {u"commandTitle"_s, cell.title},
                        {u"state"_s, cell.error ? u"error"_s : u"finished"_s},
                        {u"results"_s, QJsonObject{{u"type"_s, u"listResults"_s}, {u"data"_s, items}}},
                        {u"errorSummary"_s, QJsonValue()},
                        {u"error"_s, QJsonValue()}};
    if (cell.error) {
        command.insert(u"errorSummary", errorSummary(*cell.error));
        command.insert(u"error", traceOf(*cell.error));
        command.insert(u"errorTraceType", u"baseError"_s);
    }
    return command;
}

QString notebookName(const TaskRun &run)
{
    return run.task().codePath().section(u'/', -1);
}

} // namespace

QString notebookModelScript(const TaskRun &run, const TraceFormatter &traceOf)
{
    constexpr qsizetype firstPosition = 2;
    const QList<Cell> &cells = run.results().detail.cells;
    const QString language = cells.value(0).language == u"sql" ? u"sql"_s : u"python"_s;
    QJsonArray commands;
    for (const Cell &cell : cells) {
        QJsonObject command = commandJson(cell, &cell == &cells.last() ? run.results().output : std::nullopt, traceOf);
        command.insert(u"position", firstPosition + commands.size());
        command.insert(u"command", sourceWithMagic(cell, language));
        commands.append(command);
    }
    const QJsonObject model{{u"version"_s, u"NotebookV1"_s},
                            {u"name"_s, notebookName(run)},
                            {u"language"_s, language},
                            {u"commands"_s, commands}};
    return u"<script>var __DATABRICKS_NOTEBOOK_MODEL = '%1';</script>"_s.arg(
        QLatin1String(compactJson(model).toPercentEncoding().toBase64()));
}

QJsonObject notebookViewJson(const TaskRun &run)
{
    const QString page = attemptPage(run, notebookModelScript(run, &TaskError::trace));
    return {{u"name"_s, notebookName(run)}, {u"type"_s, u"NOTEBOOK"_s}, {u"content"_s, page}};
}

} // namespace flowbench
