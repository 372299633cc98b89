#include "core/run/client/notebook_model.h"

#include "core/run/client/responses.h"

#include <QRegularExpression>

namespace flowbench {
namespace {

constexpr qsizetype maxRows = 1000;

/// Extracts the notebook model from an exported HTML page, decoding Base64, then percent-encoding, then JSON.
QJsonValue modelIn(const QString &page)
{
    static const QRegularExpression start(uR"(__DATABRICKS_NOTEBOOK_MODEL\s*=\s*(['"]))"_s);
    const QRegularExpressionMatch match = start.match(page);
    const qsizetype end = match.hasMatch() ? page.indexOf(match.captured(1), match.capturedEnd()) : -1;
    if (end < 0)
        return {};
    const QByteArray encoded = QStringView(page).sliced(match.capturedEnd(), end - match.capturedEnd()).toLatin1();
    return parseJson(QByteArray::fromPercentEncoding(QByteArray::fromBase64(encoded))).value_or(QJsonValue());
}

QString withoutBlankEnds(const QString &text)
{
    QStringList lines = text.split(u'\n');
    while (!lines.isEmpty() && lines.constFirst().trimmed().isEmpty())
        lines.removeFirst();
    while (!lines.isEmpty() && lines.constLast().trimmed().isEmpty())
        lines.removeLast();
    return lines.join(u'\n');
}

/// Converts an exported command to a Cell, with the same language names and trimming as a local run.
Cell cellOf(const QJsonValue &command, const QString &language)
{
    static const QRegularExpression magic(uR"(\A\s*%%?([\w-]+)[ \t]*)"_s);
    static const QStringList ownLanguages = u"python sql scala r sh bash fs run environment"_s.split(u' ');
    static const TextMap aliases{
        {u"py"_s, u"python"_s}, {u"md"_s, u"markdown"_s}, {u"md-sandbox"_s, u"markdown"_s}, {u"skip"_s, u"markdown"_s}};
    Cell cell{language, command[u"commandTitle"].toString(), command[u"command"].toString()};
    if (const QRegularExpressionMatch match = magic.match(cell.source); match.hasMatch()) {
        const QString name = match.captured(1).toLower();
        const bool isLanguage = ownLanguages.contains(name) || aliases.contains(name);
        cell.language = isLanguage ? aliases.value(name, name) : u"python"_s;
        cell.source.remove(0, isLanguage ? match.capturedEnd() : 0);
    }
    cell.source = withoutBlankEnds(cell.source);
    return cell;
}

RowSet tableOf(const QJsonValue &result)
{
    const QJsonArray rows = result[u"data"].toArray();
    RowSet table{.truncated = result[u"overflow"].toBool() || rows.size() > maxRows};
    for (const QJsonValue column : result[u"schema"].toArray()) {
        const QString type = column[u"type"].toString();
        table.columns.append(column[u"name"].toString());
        table.types.append(parseJson(type.toUtf8()).value_or(QJsonValue()).toString(type));
    }
    for (qsizetype index = 0; index < std::min(rows.size(), maxRows); ++index) {
        RowSet::Row row = readList(rows[index], [](const QJsonValue &value) { return readOptional(value, plainText); });
        row.resize(table.columns.size());
        table.rows.append(row);
    }
    return table;
}

void addResult(Cell &cell, const QJsonValue &result, const std::optional<QString> &exitValue)
{
    const QString type = result[u"type"].toString();
    const QJsonValue data = result[u"data"];
    if (type == u"table") {
        cell.tables.append(tableOf(result));
    } else if (data.isArray()) {
        for (const QJsonValue item : data.toArray())
            addResult(cell, item, exitValue);
    } else if (type == u"ansi" || (type == u"raw" && data.toString() != exitValue)) {
        cell.printed += data.toString();
    } else if (const QString png = data[u"image/png"].toString(); !png.isEmpty()) {
        cell.images.append(png.trimmed());
    }
}

} // namespace

Result<QList<Cell>> readExportedCells(const QJsonObject &exported, const std::optional<QString> &exitValue)
{
    QJsonValue model;
    for (const QJsonValue view : exported[u"views"].toArray()) {
        if (view[u"type"] == u"NOTEBOOK"_s)
            model = modelIn(view[u"content"].toString());
    }
    if (!model[u"commands"].isArray())
        return fail(Error::Kind::Io, Tr::tr("The export has no notebook in a form that this version knows."));
    QList<QJsonValue> commands = readList(model[u"commands"], [](const QJsonValue &command) { return command; });
    std::ranges::stable_sort(commands, {}, [](const QJsonValue &command) { return command[u"position"].toDouble(); });

    QList<Cell> cells;
    for (const QJsonValue &command : std::as_const(commands)) {
        const QString summary = command[u"errorSummary"].toString();
        Cell cell = cellOf(command, model[u"language"].toString(u"python"_s));
        if (cell.source.isEmpty() || summary == u"Command skipped")
            continue;
        addResult(cell, command[u"results"], exitValue);
        if (!summary.isEmpty())
            cell.error = readTaskError(summary, command[u"error"].toString());
        cells.append(cell);
    }
    return cells;
}

} // namespace flowbench
