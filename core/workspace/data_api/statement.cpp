#include "core/workspace/data_api/statement.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace flowbench {

Statement::Statement(Compute &compute, const Sandbox &sandbox, const QString &workspaceUrl, const QJsonObject &request,
                     QObject *parent)
    : QObject(parent), m_sandboxId(sandbox.id)
{
    const QJsonObject settings{{u"task_key"_s, u"statement"_s}, {u"sql_task"_s, QJsonObject()}};
    m_execution = compute.start(
        {.settings = settings, .sandbox = sandbox, .workspaceUrl = workspaceUrl, .subject = request}, *this);
}

void Statement::cancel()
{
    if (!hasEnded())
        finish(Phase::Canceled);
}

qint64 Statement::byteCount() const
{
    qint64 count = 0;
    for (const Chunk &chunk : m_chunks)
        count += chunk.rows.size();
    return count;
}

void Statement::ended(const TaskEnd &end)
{
    if (end.fault != TaskEnd::Fault::None || !end.output) {
        const bool bySql = end.fault == TaskEnd::Fault::Code || end.fault == TaskEnd::Fault::Unsupported;
        m_error = {bySql ? Error::Kind::BadInput : Error::Kind::Unavailable,
                   end.error.value_or(TaskError()).message.trimmed()};
        return finish(Phase::Failed);
    }
    const QJsonObject result = QJsonDocument::fromJson(end.output->toUtf8()).object();
    m_schema = result[u"schema"].toObject();
    m_isTruncated = result[u"truncated"].toBool();
    qint64 offset = 0;
    for (const QJsonArray chunks = result[u"chunks"].toArray(); const QJsonValue chunk : chunks) {
        m_chunks.append({offset, chunk[u"row_count"].toInteger(), chunk[u"rows"].toString().toUtf8()});
        offset += m_chunks.last().rowCount;
    }
    finish(Phase::Succeeded);
}

void Statement::finish(Phase phase)
{
    m_phase = phase;
    m_execution.reset();
    emit finished();
}

} // namespace flowbench
