#include "core/databricks/cleanup/ledger.h"

#include "core/common/base/files.h"
#include "core/common/base/folders.h"
#include "core/common/base/platform.h"

#include <QDir>

// A ledger is an append-only JSON Lines file, so a crash can damage only the line being written.

namespace flowbench {
namespace {

constexpr int formatVersion = 1;

QString ledgersFolder()
{
    return homeFolder() + u"/ledgers"_s;
}

QString workspaceOf(const Connection &connection)
{
    const QString host = connection.host.toString(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery);
    for (const auto &[name, value] : connection.headers.asKeyValueRange()) {
        if (name.compare(u"X-Databricks-Workspace-Id", Qt::CaseInsensitive) == 0
            || name.compare(u"X-Databricks-Org-Id", Qt::CaseInsensitive) == 0)
            return host + u"?o="_s + value;
    }
    return host;
}

QString timeText(const QDateTime &time)
{
    return time.toUTC().toString(Qt::ISODate);
}

QDateTime timeFrom(const QJsonValue &text)
{
    return QDateTime::fromString(text.toString(), Qt::ISODate);
}

} // namespace

Result<std::unique_ptr<Ledger>> Ledger::create(const Connection &connection, const OwnershipTags &ownership)
{
    TRY(makeFolder(ledgersFolder(), FileAccess::OwnerOnly));
    auto ledger = std::make_unique<Ledger>();
    ledger->m_ownership = ownership;
    QFile &file = ledger->m_file;
    file.setFileName(u"%1/%2.jsonl"_s.arg(ledgersFolder(), ownership.id));
    if (!file.open(QFile::Append | QFile::NewOnly | QFile::Unbuffered, QFile::ReadOwner | QFile::WriteOwner)
        || !platform::lockFile(file, true))
        return ledger->writeError();
    const Result<> written = ledger->append({{u"flowbench"_s, formatVersion},
                                             {u"workspace"_s, workspaceOf(connection)},
                                             {u"id"_s, ownership.id},
                                             {u"run"_s, ownership.runId},
                                             {u"owner"_s, ownership.owner},
                                             {u"expires"_s, timeText(ownership.expiry)}});
    if (!written) {
        ledger->discardIfEmpty();
        return fail(written.error());
    }
    platform::syncFolder(ledgersFolder());
    platform::syncFolder(homeFolder());
    return ledger;
}

std::vector<std::unique_ptr<Ledger>> Ledger::openAll(const Connection &connection)
{
    std::vector<std::unique_ptr<Ledger>> ledgers;
    for (const QFileInfo &file : QDir(ledgersFolder()).entryInfoList({u"*.jsonl"_s}, QDir::Files)) {
        auto ledger = std::make_unique<Ledger>();
        ledger->m_file.setFileName(file.filePath());
        if (ledger->load(connection))
            ledgers.push_back(std::move(ledger));
    }
    return ledgers;
}

bool Ledger::load(const Connection &connection)
{
    if (!m_file.open(QFile::ReadWrite | QFile::ExistingOnly | QFile::Unbuffered))
        return false;
    const QJsonValue head = parseJson(m_file.readLine()).value_or(QJsonValue());
    m_ownership = {.id = head[u"id"].toString(),
                   .runId = head[u"run"].toString(),
                   .owner = head[u"owner"].toString(),
                   .expiry = timeFrom(head[u"expires"])};
    if (head[u"flowbench"] != formatVersion || head[u"workspace"] != workspaceOf(connection)
        || m_ownership.id.isEmpty())
        return false;
    m_isInUse = !platform::lockFile(m_file, false);
    for (const QByteArray &text : m_file.readAll().split('\n')) {
        const QJsonValue line = parseJson(text).value_or(QJsonValue());
        m_isKept |= line[u"kept"].toBool();
        if (const std::optional<RemoteResource::Kind> kind = kindForName(line[u"kind"].toString())) {
            const QString name = line[u"name"].toString();
            m_entries.insert(name, {*kind, name, line[u"id"].toString(), line[u"unanswered"].toInt(),
                                    timeFrom(line[u"asked"]), line[u"gone"].toBool()});
        }
    }
    return true;
}

QList<Ledger::Entry> Ledger::entries() const
{
    QList<Entry> entries = m_entries.values();
    entries.removeIf([](const Entry &entry) { return entry.isGone; });
    return entries;
}

Result<> Ledger::write(const Entry &entry)
{
    m_entries.insert(entry.name, entry);
    return append({{u"kind"_s, kindName(entry.kind)},
                   {u"name"_s, entry.name},
                   {u"id"_s, entry.id},
                   {u"unanswered"_s, entry.unanswered},
                   {u"asked"_s, timeText(entry.askedAt)},
                   {u"gone"_s, entry.isGone}});
}

Result<> Ledger::markKept()
{
    m_isKept = true;
    return append({{u"kept"_s, true}});
}

void Ledger::discardIfEmpty()
{
    if (entries().isEmpty())
        QFile::remove(m_file.fileName());
}

Result<> Ledger::append(const QJsonObject &line)
{
    // The line break comes first, to end a line that was cut short.
    const QByteArray text = (m_file.size() > 0 ? "\n" : "") + compactJson(line);
    if (!m_file.seek(m_file.size()) || m_file.write(text) != text.size() || !platform::syncFile(m_file))
        return writeError();
    return {};
}

tl::unexpected<Error> Ledger::writeError() const
{
    const QString cause = m_file.error() == QFile::NoError ? qt_error_string() : m_file.errorString();
    return fail(Error::Kind::Io, Tr::tr("Cannot write %1: %2").arg(m_file.fileName(), cause));
}

} // namespace flowbench
