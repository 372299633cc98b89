#include "core/workspace/state/state_store.h"

#include "core/common/base/endpoint.h"
#include "core/common/base/files.h"
#include "core/common/base/json.h"
#include "core/workspace/state/sealing.h"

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
         u"CREATE INDEX run_ids_by_tree ON run_ids (tree_id)"_s},
        // Format 2 encrypts rows that hold secrets. This marker makes open() encrypt the existing rows.
        {u"INSERT INTO objects VALUES ('upgrade', 'seal', '{}')"_s}};
    return steps;
}

QMap<QString, QJsonObject> objectsIn(const Result<QList<Database::Row>> &rows)
{
    if (!rows)
        qWarning().noquote() << rows.error().text();
    QMap<QString, QJsonObject> objects;
    for (const Database::Row &row : rows.value_or(QList<Database::Row>())) {
        if (const Result<QJsonValue> json = unsealed(row[1].toByteArray()).and_then(parseJson))
            objects.insert(row[0].toString(), json->toObject());
        else
            qWarning().noquote() << json.error().text();
    }
    return objects;
}

Result<> sealRows(Database &database, const QString &table, const QString &condition)
{
    const QList<Database::Row> rows =
        TRY(database.query(u"SELECT rowid, json FROM %1 WHERE %2"_s.arg(table, condition)));
    for (const Database::Row &row : rows) {
        if (isSealed(row[1].toByteArray()))
            continue;
        const QByteArray box = TRY(sealed(row[1].toByteArray()));
        TRY(database.run(u"UPDATE %1 SET json = ? WHERE rowid = ?"_s.arg(table), {box, row[0]}));
    }
    return {};
}

/// Encrypts the secrets that format 1 stores as plain text, in their scopes and in the runs that read them.
Result<> sealClearSecrets(Database &database)
{
    // A run's list of secrets always has the workspace's `dapi` token, so only other entries count.
    const QString readSecrets =
        u"CASE WHEN json_valid(CAST(json AS TEXT)) THEN EXISTS (SELECT 1 FROM json_each(CAST(run_trees.json AS TEXT), '$.secrets') WHERE value NOT LIKE 'dapi%') END"_s;
    TRY(sealRows(database, u"objects"_s, u"kind = '%1'"_s.arg(StateStore::secretScopeKind)));
    TRY(sealRows(database, u"run_trees"_s, readSecrets));
    TRY(database.run(u"VACUUM"_s));
    return database.run(u"PRAGMA wal_checkpoint(TRUNCATE)"_s);
}

} // namespace

Result<StateStore> StateStore::open(const QString &folder)
{
    const QString file = workspaceStateFile(folder);
    // Check the whole file on opening, since damage that showed only later would lose jobs silently.
    Database::suspect(file);
    TRY((QFileInfo::exists(file) ? Result<>() : writeFile(file, {}, FileAccess::OwnerOnly)));
    const std::shared_ptr<Database> database = TRY(Database::open(file, migrations()));
    StateStore store(database);
    if (store.all(u"upgrade"_s).isEmpty())
        return store;
    TRY(sealClearSecrets(*database));
    TRY(store.remove(u"upgrade"_s, u"seal"_s));
    return store;
}

Result<> StateStore::put(const QString &kind, const QString &id, const QJsonObject &object)
{
    const Result<QByteArray> stored = kind == secretScopeKind ? sealed(compactJson(object)) : compactJson(object);
    const QByteArray json = TRY(stored);
    return m_database->run(u"INSERT INTO objects VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET json = excluded.json"_s,
                           {kind, id, json});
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
