#include "core/workspace/state/state_store.h"

#include "core/base/files.h"
#include "core/base/json.h"

#include <QDebug>
#include <QFileInfo>

namespace flowbench {
namespace {

const QList<QStringList> &migrations()
{
    static const QList<QStringList> steps{
        {u"CREATE TABLE objects (kind TEXT, id TEXT, json BLOB NOT NULL, PRIMARY KEY (kind, id))"_s,
         u"CREATE TABLE runs (id INTEGER PRIMARY KEY, job_id INTEGER NOT NULL, type TEXT NOT NULL, "
         "start_ms INTEGER NOT NULL, end_ms INTEGER NOT NULL)"_s,
         u"CREATE TABLE run_trees (id INTEGER PRIMARY KEY, json BLOB NOT NULL)"_s,
         u"CREATE TABLE run_ids (id INTEGER PRIMARY KEY, tree_id INTEGER NOT NULL)"_s,
         u"CREATE INDEX run_ids_by_tree ON run_ids (tree_id)"_s}};
    return steps;
}

QMap<QString, QJsonObject> objectsIn(const Result<QList<Database::Row>> &rows)
{
    if (!rows)
        qWarning().noquote() << rows.error().text();
    QMap<QString, QJsonObject> objects;
    for (const Database::Row &row : rows.value_or(QList<Database::Row>()))
        objects.insert(row[0].toString(), parseJson(row[1].toByteArray()).value_or(QJsonValue()).toObject());
    return objects;
}

} // namespace

Result<StateStore> StateStore::open(const QString &folder)
{
    const QString file = folder + u"/state.sqlite"_s;
    return (QFileInfo::exists(file) ? Result<>() : writeFile(file, {}, FileAccess::OwnerOnly))
        .and_then([&] { return Database::open(file, migrations()); })
        .map([](const std::shared_ptr<Database> &database) { return StateStore(database); });
}

Result<> StateStore::put(const QString &kind, const QString &id, const QJsonObject &object)
{
    return m_database->run(u"INSERT INTO objects VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET json = excluded.json"_s,
                           {kind, id, compactJson(object)});
}

Result<> StateStore::remove(const QString &kind, const QString &id)
{
    return m_database->run(u"DELETE FROM objects WHERE kind = ? AND id = ?"_s, {kind, id});
}

QJsonObject StateStore::find(const QString &kind, const QString &id) const
{
    return objectsIn(m_database->query(u"SELECT id, json FROM objects WHERE kind = ? AND id = ?"_s, {kind, id}))
        .value(id);
}

QMap<QString, QJsonObject> StateStore::all(const QString &kind) const
{
    return objectsIn(m_database->query(u"SELECT id, json FROM objects WHERE kind = ?"_s, {kind}));
}

} // namespace flowbench
