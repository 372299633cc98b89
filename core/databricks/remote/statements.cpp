#include "core/databricks/remote/statements.h"

#include "core/run/client/paging.h"

#include <QRegularExpression>

#include <thread>

namespace flowbench {
namespace {

using namespace std::chrono_literals;

constexpr auto longestCancel = 10s;

QString statementRoute(const QString &id)
{
    return u"/api/2.0/sql/statements/"_s + id;
}

/// Returns whether the statement is read-only, and so safe to send twice. Returns false when in doubt.
bool onlyReads(const QString &text)
{
    static const QRegularExpression start(
        uR"((?is)\A(?:[\s(]|--[^\n]*+|/\*.*?\*/)*+(?:SELECT|VALUES|TABLE|SHOW|DESC|DESCRIBE|EXPLAIN|(WITH|FROM))\b)"_s);
    static const QRegularExpression writing(uR"((?i)\b(?:INSERT|MERGE|UPDATE|DELETE)\b)"_s);
    const QRegularExpressionMatch match = start.match(text);
    return match.hasMatch() && !(match.hasCaptured(1) && text.contains(writing));
}

Error failureOf(const QJsonValue &status)
{
    const QString state = status[u"state"].toString();
    const QString code = status[u"error"][u"error_code"].toString();
    const QString message = status[u"error"][u"message"].toString(Tr::tr("The statement ended %1.").arg(state));
    const QStringList ofTheService{u"ABORTED"_s,
                                   u"DEADLINE_EXCEEDED"_s,
                                   u"INTERNAL_ERROR"_s,
                                   u"IO_ERROR"_s,
                                   u"RESOURCE_EXHAUSTED"_s,
                                   u"SERVICE_UNDER_MAINTENANCE"_s,
                                   u"TEMPORARILY_UNAVAILABLE"_s,
                                   u"WORKSPACE_TEMPORARILY_UNAVAILABLE"_s};
    const bool isTheSql = state == u"FAILED" && !ofTheService.contains(code);
    return {isTheSql ? Error::Kind::BadInput : Error::Kind::Unavailable, message};
}

/// Returns whether the error says that this table is missing. A view over a missing table fails in the same words.
bool saysMissing(const Error &error, const QStringList &table)
{
    static const QRegularExpression missing(
        uR"(\A\s*\[(?:TABLE_OR_VIEW_NOT_FOUND\] The table or view (.+?) cannot be found)"
        uR"(|SCHEMA_NOT_FOUND\] The schema (.+?) cannot be found)"
        uR"(|(?:NO_SUCH_CATALOG_EXCEPTION|CATALOG_NOT_FOUND)\] (?:The c|C)atalog '?(.+?)'? (?:was )?not found))"_s);
    const QRegularExpressionMatch match = missing.match(error.message);
    if (error.kind != Error::Kind::BadInput || !match.hasMatch())
        return false;
    const int below = match.lastCapturedIndex() - 1;
    const QStringList wanted = table.mid(0, std::max<qsizetype>(table.size() - below, 0));
    // The message may quote `catalog.schema` as one identifier, so the joined names are compared.
    const QString reported = tableNameParts(match.captured(below + 1)).value_or(QStringList()).join(u'.');
    return !wanted.isEmpty()
           && QString(u'.' + reported).endsWith(QString(u'.' + wanted.join(u'.')), Qt::CaseInsensitive);
}

Result<SqlType> rowTypeOf(const QJsonObject &statement, bool mustBeExact)
{
    SqlType row{u"struct"_s};
    for (const QJsonArray columns = statement[u"manifest"][u"schema"][u"columns"].toArray();
         const QJsonValue column : columns) {
        const Result<SqlType> type = SqlType::parse(column[u"type_text"].toString());
        if (!type && mustBeExact)
            return type;
        row.parts.push_back(type.value_or(SqlType{column[u"type_name"].toString().toLower()}));
        row.parts.back().field = column[u"name"].toString();
    }
    return row;
}

void addRows(RowSet &table, const SqlType &rowType, const QJsonValue &chunk)
{
    for (const QJsonArray rows = chunk[u"data_array"].toArray(); const QJsonValue cells : rows) {
        RowSet::Row row;
        for (const SqlType &type : rowType.parts) {
            const QJsonValue cell = cells[row.size()];
            row.append(
                readOptional(cell, [&](const QJsonValue &text) { return localSpelling(plainText(text), type); }));
        }
        table.rows.append(row);
    }
}

} // namespace

Result<QString> chooseWarehouse(RestClient &rest, const QString &wanted)
{
    if (!wanted.isEmpty())
        return wanted;
    const auto rank = [](const QJsonValue &warehouse) {
        const QStringList best{u"STOPPED"_s, u"STARTING"_s, u"RUNNING"_s};
        return std::pair(best.indexOf(warehouse[u"state"].toString()),
                         warehouse[u"enable_serverless_compute"].toBool());
    };
    QJsonValue chosen;
    for (const QJsonValue &each : TRY(Pager(u"/api/2.0/sql/warehouses"_s, {}).all(rest, u"warehouses"))) {
        if (!each[u"state"].toString().startsWith(u"DELET") && (chosen.isNull() || rank(each) > rank(chosen)))
            chosen = each;
    }
    if (chosen.isNull())
        return badInput(Tr::tr("The workspace has no SQL warehouse that you can see. Name one with --warehouse."));
    return chosen[u"id"].toString();
}

Statements::Statements(RestClient &rest, QString warehouseId, std::stop_token stop)
    : m_rest(rest), m_warehouseId(std::move(warehouseId)), m_stop(std::move(stop))
{
}

Result<RowSet> Statements::query(const QString &text, qsizetype rowLimit)
{
    const QJsonObject statement = TRY(execute(text, rowLimit));
    const SqlType rowType = rowTypeOf(statement, false).value_or(SqlType());
    const QJsonValue manifest = statement.value(u"manifest");
    RowSet table{.truncated = manifest[u"truncated"].toBool()};
    for (const SqlType &column : rowType.parts) {
        table.columns.append(column.field);
        table.types.append(column.shortName());
    }
    QJsonValue chunk = statement.value(u"result");
    addRows(table, rowType, chunk);
    for (qint64 index = 0; chunk[u"next_chunk_index"].toInteger() > index;) {
        index = chunk[u"next_chunk_index"].toInteger();
        const QString route = statementRoute(statement.value(u"statement_id").toString());
        chunk = TRY(m_rest.get(route + u"/result/chunks/"_s + QString::number(index), {}, m_stop));
        addRows(table, rowType, chunk);
    }
    if (const qsizetype count = table.rows.size(); manifest[u"total_row_count"].toInteger(count) != count)
        return fail(Error::Kind::Network, Tr::tr("The workspace gave only a part of the statement's result."));
    return table;
}

Result<std::optional<SqlType>> Statements::rowType(const QString &table)
{
    const QStringList parts = TRY(tableNameParts(table));
    const JsonResult statement = execute(u"SELECT * FROM %1 LIMIT 0"_s.arg(quotedTable(parts)), 1);
    if (!statement && saysMissing(statement.error(), parts))
        return std::nullopt;
    return statement.and_then([](const QJsonObject &json) { return rowTypeOf(json, true); });
}

Result<std::optional<TableSummary>> Statements::describe(const QString &table)
{
    const std::optional<SqlType> row = TRY(rowType(table));
    if (!row)
        return std::nullopt;
    TableSummary summary;
    for (const SqlType &column : row->parts)
        summary.columns.append({column.field, column.text()});
    const QStringList parts = TRY(tableNameParts(table));
    const RowSet counted = TRY(query(u"SELECT count(*) FROM "_s + quotedTable(parts)));
    bool isNumber = false;
    summary.count = counted.rows.value(0).value(0).value_or(QString()).toLongLong(&isNumber);
    if (!isNumber)
        return fail(Error::Kind::Network, Tr::tr("The workspace gave no count of the rows of %1.").arg(table));
    return summary;
}

JsonResult Statements::execute(const QString &text, qsizetype rowLimit)
{
    if (m_stop.stop_requested())
        return cancelled();
    // Do not wait for the result, so that the id is known at once and the statement can be cancelled.
    const QJsonObject request{{u"statement"_s, text},
                              {u"warehouse_id"_s, m_warehouseId},
                              {u"wait_timeout"_s, u"0s"_s},
                              {u"row_limit"_s, rowLimit}};
    const QString route = u"/api/2.0/sql/statements"_s;
    JsonResult statement = onlyReads(text) ? m_rest.postRepeatable(route, request) : m_rest.post(route, request);
    if (!statement && statement.error().kind == Error::Kind::NotFound)
        return badInput(
            Tr::tr("The SQL warehouse %1 cannot be used. %2").arg(m_warehouseId, statement.error().message));
    if (!statement)
        return statement;
    const QString id = statement->value(u"statement_id").toString();
    if (id.isEmpty())
        return fail(Error::Kind::Network, Tr::tr("The workspace's answer has no %1.").arg(u"statement_id"_s));

    for (auto pause = 100ms; statement; pause = std::min(pause * 3 / 2, 2000ms)) {
        const QJsonValue status = statement->value(u"status");
        const QString state = status[u"state"].toString();
        if (state == u"SUCCEEDED" && !statement->contains(u"manifest"))
            return fail(Error::Kind::Network, Tr::tr("The workspace's answer has no %1.").arg(u"manifest"_s));
        if (state == u"SUCCEEDED")
            return statement;
        if (state == u"FAILED" || state == u"CANCELED" || state == u"CLOSED")
            return fail(failureOf(status));
        if (state != u"PENDING" && state != u"RUNNING")
            statement = fail(failureOf(status)); // An unknown state may never end, so give up and cancel.
        else
            statement = sleepFor(pause, m_stop) ? m_rest.get(statementRoute(id), {}, m_stop) : JsonResult(cancelled());
    }
    cancel(id);
    return statement;
}

void Statements::cancel(const QString &id)
{
    // Use a new client, because m_rest may refuse every call once a stop was requested.
    std::stop_source late;
    const std::jthread clock([&late](const std::stop_token &done) {
        if (sleepFor(longestCancel, done))
            late.request_stop();
    });
    std::ignore = RestClient(m_rest.connection(), late.get_token()).post(statementRoute(id) + u"/cancel"_s);
}

} // namespace flowbench
