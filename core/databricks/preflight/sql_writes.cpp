#include "core/databricks/preflight/sql_writes.h"

#include "core/common/base/json.h"
#include "core/common/runtime/python_helper.h"

namespace flowbench::preflight {
namespace {

SqlWrite readWrite(const QJsonValue &json)
{
    const QString target = json[u"target"].toString();
    if (json[u"kind"] == u"unreadable"_s)
        return {Tr::tr("It has a %1 that is not closed.").arg(target), SqlWrite::Kind::Unreadable};
    return {target, json[u"kind"] == u"known"_s ? SqlWrite::Kind::Known : SqlWrite::Kind::Unknown};
}

} // namespace

QList<QList<SqlWrite>> writesOutside(const QString &schema, const QList<QStringList> &sessions)
{
    QJsonArray questions;
    qsizetype count = 0;
    for (const QStringList &texts : sessions) {
        questions.append(QJsonObject{{u"schema"_s, schema}, {u"texts"_s, QJsonArray::fromStringList(texts)}});
        count += texts.size();
    }
    const Result<QJsonValue> answers = count == 0 ? QJsonValue() : runPythonHelper(u"sql_writes"_s, questions);
    if (!answers)
        return {count, {SqlWrite{answers.error().message, SqlWrite::Kind::Unreadable}}};
    QList<QList<SqlWrite>> all;
    for (const QJsonValue session : answers->toArray())
        all += readList(session, [](const QJsonValue &writes) { return readList(writes, readWrite); });
    return all;
}

} // namespace flowbench::preflight
