#include "core/database/database.h"

#include <QLockFile>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QUuid>

namespace flowbench {

namespace {

constexpr int longestWaitMs = 60'000;

} // namespace

Database::Database(QString file) : m_file(std::move(file)), m_connection(QUuid::createUuid().toString()) {}

Database::~Database()
{
    QSqlDatabase::removeDatabase(m_connection);
}

Result<std::shared_ptr<Database>> Database::open(const QString &file, const QList<QStringList> &migrations)
{
    auto database = std::make_shared<Database>(file);
    QSqlDatabase connection = QSqlDatabase::addDatabase(u"QSQLITE"_s, database->m_connection);
    connection.setDatabaseName(file);
    connection.setConnectOptions(u"QSQLITE_BUSY_TIMEOUT=%1"_s.arg(longestWaitMs));
    if (!connection.open())
        return fail(Error::Kind::Io, Tr::tr("Cannot open %1: %2").arg(file, connection.lastError().text()));
    return database->version()
        .and_then([&](int found) { return found == migrations.size() ? Result<>() : database->migrate(migrations); })
        // With a write-ahead log this survives a killed program, and a power cut can lose only the last changes.
        .and_then([&] { return database->run(u"PRAGMA synchronous = NORMAL"_s); })
        .map([&] { return database; });
}

Result<int> Database::version()
{
    return query(u"PRAGMA user_version"_s).map([](const QList<Row> &rows) { return rows.first().first().toInt(); });
}

Result<> Database::migrate(const QList<QStringList> &migrations)
{
    // SQLite does not wait for another process while it changes the journal's mode.
    QLockFile lock(m_file + u".lock"_s);
    lock.tryLock(longestWaitMs);
    const Result<int> found = version();
    if (found && *found > migrations.size()) {
        return fail(Error::Kind::Unavailable,
                    Tr::tr("A newer Flowbench wrote %1, in format %2; this one reads up to format %3.")
                        .arg(m_file, QString::number(*found), QString::number(migrations.size())));
    }
    const auto applyAll = [&] {
        Result<> applied = found.map([](int) {});
        for (const QStringList &statements : migrations.mid(found.value_or(0))) {
            for (const QString &sql : statements)
                applied = applied.and_then([&] { return run(sql); });
        }
        return applied.and_then([&] { return run(u"PRAGMA user_version = %1"_s.arg(migrations.size())); });
    };
    return run(u"PRAGMA auto_vacuum = FULL"_s)
        .and_then([this] { return run(u"PRAGMA journal_mode = WAL"_s); })
        .and_then([&] { return transaction(applyAll); });
}

Result<QList<Database::Row>> Database::query(const QString &sql, const Row &values)
{
    QSqlQuery statement(QSqlDatabase::database(m_connection, false));
    statement.setForwardOnly(true);
    const bool isPrepared = statement.prepare(sql);
    for (const QVariant &value : values)
        statement.addBindValue(value.typeId() == QMetaType::QString && value.toString().isNull() ? u""_s : value);
    QList<Row> rows;
    if (isPrepared && statement.exec()) {
        for (const int columns = statement.record().count(); statement.next();) {
            Row &row = rows.emplaceBack(columns);
            for (int column = 0; column < columns; ++column)
                row[column] = statement.value(column);
        }
    }
    if (statement.lastError().isValid())
        return fail(Error::Kind::Io, Tr::tr("Cannot use %1: %2").arg(m_file, statement.lastError().databaseText()));
    return rows;
}

Result<> Database::run(const QString &sql, const Row &values)
{
    return query(sql, values).map([](const QList<Row> &) {});
}

Result<> Database::transaction(const std::function<Result<>()> &work)
{
    Result<> done = run(u"BEGIN IMMEDIATE"_s).and_then(work).and_then([this] { return run(u"COMMIT"_s); });
    if (!done)
        std::ignore = run(u"ROLLBACK"_s);
    return done;
}

} // namespace flowbench
