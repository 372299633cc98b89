#include "core/workspace/data_api/statements_api.h"

#include "core/workspace/data_api/calls.h"
#include "core/workspace/data_api/column_json.h"
#include "core/workspace/scheduler/scheduler.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QTimer>
#include <QUuid>

namespace flowbench {
namespace {

using Phase = Statement::Phase;

constexpr qsizetype maxStatementBytes = qsizetype(16) << 20;
constexpr qsizetype maxKeptStatements = 1000;
constexpr qint64 maxKeptBytes = qint64(100) << 20;

Result<> checkOptions(const ApiCall &call)
{
    for (const QStringView field : {QStringView(u"statement"), QStringView(u"warehouse_id")}) {
        if (call.text(field).trimmed().isEmpty())
            return badInput(u"%1 is required."_s.arg(field));
    }
    if (call.text(u"statement").toUtf8().size() > maxStatementBytes)
        return badInput(u"A statement has at most 16 MiB."_s);
    for (const TextMap usual{{u"format"_s, u"JSON_ARRAY"_s}, {u"disposition"_s, u"INLINE"_s}};
         const auto &[field, supported] : usual.asKeyValueRange()) {
        if (const QString asked = call.text(field); !asked.isEmpty() && asked != supported)
            return notSupported(u"the %1 %2; use %3"_s.arg(field, asked, supported));
    }
    if (!QStringList{QString(), u"CONTINUE"_s, u"CANCEL"_s}.contains(call.text(u"on_wait_timeout")))
        return badInput(u"on_wait_timeout must be CONTINUE or CANCEL."_s);
    return {};
}

Result<std::chrono::seconds> waitOf(const ApiCall &call)
{
    const QString text = call.body.contains(u"wait_timeout") ? call.text(u"wait_timeout") : u"10s"_s;
    bool isNumber = false;
    const int seconds = text.endsWith(u's') ? text.chopped(1).toInt(&isNumber) : 0;
    if (!isNumber || (seconds != 0 && (seconds < 5 || seconds > 50)))
        return badInput(u"wait_timeout must be 0s, or between 5s and 50s."_s);
    return std::chrono::seconds(seconds);
}

ApiResult requestOf(const ApiCall &call)
{
    QJsonObject request{{u"statements"_s, QJsonArray{call.text(u"statement")}},
                        {u"catalog"_s, call.text(u"catalog")},
                        {u"schema"_s, call.text(u"schema")}};
    for (const QString &field : {u"row_limit"_s, u"byte_limit"_s}) {
        if (!call.body.contains(field))
            continue;
        const qint64 limit = call.id(field).value_or(-1);
        if (limit < 0)
            return badInput(u"%1 must be a whole number, and not negative."_s.arg(field));
        request.insert(field, limit);
    }
    if (call.body.contains(u"parameters") && !call.body[u"parameters"].isArray())
        return badInput(u"parameters must be a list."_s);
    QJsonObject parameters;
    for (const QJsonArray given = call.body[u"parameters"].toArray(); const QJsonValue parameter : given) {
        const QString name = parameter[u"name"].toString();
        if (name.isEmpty() || parameters.contains(name))
            return badInput(u"Each parameter needs a name of its own, and '%1' is none."_s.arg(name));
        parameters.insert(name, parameter);
    }
    request.insert(u"parameters", parameters);
    return request;
}

QJsonObject chunkInfo(const Statement &statement, qsizetype index)
{
    const Statement::Chunk &chunk = statement.chunks()[index];
    return {{u"chunk_index"_s, index}, {u"row_offset"_s, chunk.rowOffset}, {u"row_count"_s, chunk.rowCount}};
}

QJsonObject chunkJson(const Statement &statement, qsizetype index)
{
    QJsonObject json = chunkInfo(statement, index);
    json.insert(u"data_array", QJsonDocument::fromJson(statement.chunks()[index].rows).array());
    if (index + 1 < statement.chunks().size()) {
        json.insert(u"next_chunk_index", index + 1);
        json.insert(u"next_chunk_internal_link",
                    u"/api/2.0/sql/statements/%1/result/chunks/%2"_s.arg(statement.objectName()).arg(index + 1));
    }
    return json;
}

QJsonObject manifestJson(const Statement &statement)
{
    QJsonArray columns;
    for (const QJsonArray all = columnsJson(statement.schema()); const QJsonValue entry : all) {
        QJsonObject column = entry.toObject();
        for (const QString &ofTables : {u"type_json"_s, u"nullable"_s, u"comment"_s})
            column.remove(ofTables);
        if (!column[u"type_text"].toString().contains(u"struct<")) // Struct field names keep their case.
            column.insert(u"type_text", column[u"type_text"].toString().toUpper());
        columns.append(column);
    }
    QJsonArray chunks;
    qint64 rowCount = 0;
    for (const Statement::Chunk &chunk : statement.chunks()) {
        chunks.append(chunkInfo(statement, chunks.size()));
        rowCount += chunk.rowCount;
    }
    return {{u"format"_s, u"JSON_ARRAY"_s},
            {u"schema"_s, QJsonObject{{u"column_count"_s, columns.size()}, {u"columns"_s, columns}}},
            {u"chunks"_s, chunks},
            {u"total_chunk_count"_s, chunks.size()},
            {u"total_row_count"_s, rowCount},
            {u"truncated"_s, statement.isTruncated()}};
}

QJsonObject statementJson(const Statement *statement)
{
    static const QMap<Phase, QString> names{{Phase::Pending, u"PENDING"_s},
                                            {Phase::Running, u"RUNNING"_s},
                                            {Phase::Succeeded, u"SUCCEEDED"_s},
                                            {Phase::Failed, u"FAILED"_s},
                                            {Phase::Canceled, u"CANCELED"_s}};
    static const QRegularExpression sqlState(uR"(SQLSTATE: (\w{5}))"_s);
    QJsonObject json{{u"statement_id"_s, statement->objectName()}};
    QJsonObject status{{u"state"_s, names[statement->phase()]}};
    if (statement->phase() == Phase::Succeeded) {
        json.insert(u"manifest", manifestJson(*statement));
        json.insert(u"result", statement->chunks().isEmpty() ? QJsonObject() : chunkJson(*statement, 0));
    } else if (const Error &error = statement->error(); statement->phase() == Phase::Failed) {
        const QString code = error.kind == Error::Kind::BadInput ? u"BAD_REQUEST"_s : u"INTERNAL_ERROR"_s;
        status.insert(u"error", QJsonObject{{u"error_code"_s, code}, {u"message"_s, error.message}});
        if (const QRegularExpressionMatch match = sqlState.match(error.message); match.hasMatch())
            status.insert(u"sql_state", match.captured(1));
    }
    json.insert(u"status", status);
    return json;
}

ApiResult chunkOf(const Statement &statement, const ApiCall &call)
{
    if (statement.phase() != Phase::Succeeded)
        return failWithCode(Error::Kind::BadInput, u"INVALID_STATE"_s, u"The statement has no result."_s);
    const qint64 index = call.id(u"chunk_index").value_or(-1);
    if (index < 0 || index >= statement.chunks().size())
        return badInput(u"chunk_index must be below %1, and not negative."_s.arg(statement.chunks().size()));
    return chunkJson(statement, index);
}

} // namespace

StatementsApi::StatementsApi(Router &router, Scheduler &scheduler, QObject *parent)
    : QObject(parent), m_scheduler(scheduler)
{
    const QByteArray path = "/api/2.0/sql/statements";
    for (const QByteArray &route : QByteArrayList{"POST " + path, "POST " + path + '/'})
        addDeferredSandboxCall(router, route, std::bind_front(&StatementsApi::execute, this));
    addSandboxCall(router, "GET " + path + "/{id}", [this](const ApiCall &call, const Sandbox &sandbox) {
        return statementOf(call, sandbox).map(statementJson);
    });
    addSandboxCall(router, "GET " + path + "/{id}/result/chunks/{chunk_index}",
                   [this](const ApiCall &call, const Sandbox &sandbox) {
                       return statementOf(call, sandbox).and_then([&](const Statement *statement) {
                           return chunkOf(*statement, call);
                       });
                   });
    addSandboxCall(router, "POST " + path + "/{id}/cancel", [this](const ApiCall &call, const Sandbox &sandbox) {
        return statementOf(call, sandbox).map([](Statement *statement) {
            statement->cancel();
            return emptyAnswer();
        });
    });
}

Statement *StatementsApi::start(const Sandbox &sandbox, const QJsonObject &request)
{
    return new Statement(m_scheduler.compute(), sandbox, m_scheduler.workspaceUrl(), request, this);
}

void StatementsApi::run(const Sandbox &sandbox, const QJsonObject &request, const std::function<void(Result<>)> &done)
{
    Statement *statement = start(sandbox, request);
    connect(statement, &Statement::finished, this, [statement, done] {
        statement->deleteLater();
        if (statement->phase() == Phase::Succeeded)
            done({});
        else
            done(statement->phase() == Phase::Failed ? fail(statement->error()) : cancelled());
    });
}

void StatementsApi::execute(const ApiCall &call, const Sandbox &sandbox, const ApiReply &reply)
{
    const Result<std::chrono::seconds> wait = checkOptions(call).and_then([&] { return waitOf(call); });
    const ApiResult request = wait.and_then([&](std::chrono::seconds) { return requestOf(call); });
    if (!request)
        return reply(request);

    Statement *statement = start(sandbox, *request);
    statement->setObjectName(QUuid::createUuid().toString(QUuid::WithoutBraces));
    m_statements.insert(statement->objectName(), statement);
    connect(statement, &Statement::finished, this, [this, statement] {
        m_ended.append(statement->objectName());
        m_keptBytes += statement->byteCount();
        forgetOldest();
    });
    if (wait->count() == 0)
        return reply(statementJson(statement));

    auto *timer = new QTimer(statement);
    const auto answer = [statement, timer, reply, cancels = call.text(u"on_wait_timeout") == u"CANCEL"] {
        statement->disconnect(timer);
        timer->stop();
        timer->deleteLater();
        if (cancels)
            statement->cancel();
        reply(statementJson(statement));
    };
    connect(statement, &Statement::finished, timer, answer);
    connect(timer, &QTimer::timeout, timer, answer);
    timer->start(*wait);
}

Result<Statement *> StatementsApi::statementOf(const ApiCall &call, const Sandbox &sandbox) const
{
    const QString id = call.query[u"id"].toString();
    if (Statement *statement = m_statements.value(id); statement && statement->sandboxId() == sandbox.id)
        return statement;
    return failWithCode(Error::Kind::NotFound, u"NOT_FOUND"_s, u"The statement %1 was not found."_s.arg(id));
}

void StatementsApi::forgetOldest()
{
    while (m_ended.size() > maxKeptStatements || m_keptBytes > maxKeptBytes) {
        Statement *oldest = m_statements.take(m_ended.takeFirst());
        m_keptBytes -= oldest->byteCount();
        oldest->deleteLater();
    }
}

void StatementsApi::cancelAllIn(const QString &sandboxId)
{
    for (Statement *statement : findChildren<Statement *>()) {
        if (statement->sandboxId() == sandboxId)
            statement->cancel();
    }
}

bool StatementsApi::isBusy() const
{
    return !std::ranges::all_of(findChildren<Statement *>(), &Statement::hasEnded);
}

} // namespace flowbench
