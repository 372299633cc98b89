#include "core/common/database/database.h"

#include "core/common/base/files.h"

#include <QDateTime>
#include <QFile>
#include <QLockFile>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QUuid>

namespace flowbench {

namespace {

constexpr int longestWaitMs = 60'000;
constexpr QStringView damageCode = u"DAMAGED";

QString suspectMark(const QString &file)
{
    return file + u".suspect"_s;
}

QString corruptionNoticeFile(const QString &file)
{
    return file + u".news"_s;
}

bool isDamage(const QSqlError &error)
{
    constexpr int corrupt = 11;
    constexpr int notADatabase = 26;
    const int code = error.nativeErrorCode().toInt() & 0xff;
    return code == corrupt || code == notADatabase;
}

Error damageOf(const QString &file, const QString &cause)
{
    return {.kind = Error::Kind::Io,
            .message = Tr::tr("%1 is damaged (%2). The next command that uses it sets it aside and starts a new one.")
                           .arg(file, cause),
            .code = damageCode.toString()};
}

} // namespace

Database::Database(QString file) : m_file(std::move(file)), m_connection(QUuid::createUuid().toString()) {}

Database::~Database()
{
    QSqlDatabase::removeDatabase(m_connection);
}

Result<std::shared_ptr<Database>> Database::connectTo(const QString &file, const QString &options)
{
    auto database = std::make_shared<Database>(file);
    QSqlDatabase connection = QSqlDatabase::addDatabase(u"QSQLITE"_s, database->m_connection);
    connection.setDatabaseName(file);
    connection.setConnectOptions(u"QSQLITE_BUSY_TIMEOUT=%1"_s.arg(longestWaitMs) + options);
    if (!connection.open())
        return fail(Error::Kind::Io, Tr::tr("Cannot open %1: %2").arg(file, connection.lastError().text()));
    return database;
}

Result<std::shared_ptr<Database>> Database::open(const QString &file, const QList<QStringList> &migrations)
{
    const auto attempt = [&]() -> Result<std::shared_ptr<Database>> {
        TRY(setAsideIfDamaged(file));
        const std::shared_ptr<Database> database = TRY(connectTo(file));
        if (TRY(database->version()) != migrations.size())
            TRY(database->migrate(migrations));
        // With a write-ahead log this survives a killed program, and a power cut can lose only the last changes.
        TRY(database->run(u"PRAGMA synchronous = NORMAL"_s));
        return database;
    };
    const Result<std::shared_ptr<Database>> opened = attempt();
    return !opened && opened.error().code == damageCode ? attempt() : opened;
}

Result<> Database::check(const QString &file)
{
    if (!QFile::exists(file))
        return {};
    const std::shared_ptr<Database> database = TRY(connectTo(file, u";QSQLITE_OPEN_READONLY"_s));
    const QList<Row> rows = TRY(database->query(u"PRAGMA quick_check(1)"_s));
    const QString verdict = rows.value(0).value(0).toString();
    if (verdict == u"ok")
        return {};
    suspect(file);
    return fail(damageOf(file, verdict.section(u'\n', -1)));
}

void Database::suspect(const QString &file)
{
    QFile mark(suspectMark(file));
    std::ignore = mark.open(QIODevice::WriteOnly);
}

Result<> Database::setAsideIfDamaged(const QString &file)
{
    if (!QFile::exists(suspectMark(file)))
        return {};
    QLockFile lock(file + u".lock"_s);
    lock.tryLock(longestWaitMs);
    // The mark may come from a program that still has an earlier, damaged file open.
    const Result<> sound = check(file);
    QFile::remove(suspectMark(file));
    if (sound || sound.error().code != damageCode)
        return {};
    const QString aside = file + QDateTime::currentDateTimeUtc().toString(u"'.damaged-'yyyyMMdd-HHmmss-zzz");
    if (!QFile::rename(file, aside))
        return fail(Error::Kind::Io, Tr::tr("%1 is damaged, and could not be moved to %2.").arg(file, aside));
    for (const QString &suffix : {u"-wal"_s, u"-shm"_s})
        QFile::rename(file + suffix, aside + suffix);
    const QString news =
        Tr::tr("%1 was damaged, so Flowbench has started a new, empty one. The damaged file is now %2, "
               "from which `sqlite3` may be able to recover some rows.")
            .arg(file, aside);
    TRY(writeFile(corruptionNoticeFile(file), news.toUtf8()));
    return writeFile(file, {}, FileAccess::OwnerOnly);
}

QString Database::takeCorruptionNotice(const QString &file)
{
    const Result<QByteArray> news = readFile(corruptionNoticeFile(file));
    return news && QFile::remove(corruptionNoticeFile(file)) ? QString::fromUtf8(*news) : QString();
}

Result<int> Database::version()
{
    return query(u"PRAGMA user_version"_s).map([](const QList<Row> &rows) { return rows.first().first().toInt(); });
}

Result<> Database::migrate(const QList<QStringList> &migrations)
{
    // SQLite does not wait for other processes when it changes the journal mode, so a lock file is needed.
    QLockFile lock(m_file + u".lock"_s);
    lock.tryLock(longestWaitMs);
    const int found = TRY(version());
    if (found > migrations.size()) {
        return fail(Error::Kind::Unavailable,
                    Tr::tr("A newer Flowbench wrote %1, in format %2; this one reads up to format %3.")
                        .arg(m_file, QString::number(found), QString::number(migrations.size())));
    }
    TRY(run(u"PRAGMA auto_vacuum = FULL"_s));
    TRY(run(u"PRAGMA journal_mode = WAL"_s));
    return transaction([&]() -> Result<> {
        for (const QStringList &statements : migrations.mid(found)) {
            for (const QString &sql : statements)
                TRY(run(sql));
        }
        return run(u"PRAGMA user_version = %1"_s.arg(migrations.size()));
    });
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
    if (isDamage(statement.lastError())) {
        suspect(m_file);
        return fail(damageOf(m_file, statement.lastError().databaseText()));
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
