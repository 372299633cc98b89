#include "core/results/history/file_store.h"

#include "core/common/base/json.h"
#include "core/common/database/database.h"

namespace flowbench {
namespace {

/// Splits large code by a checksum of each path, so that an edit changes one small part.
QList<BundleCode> partsOf(const BundleCode &code)
{
    constexpr qsizetype mostInOnePart = 256;
    constexpr qsizetype manyParts = 64;
    if (code.digests.size() <= mostInOnePart)
        return code.digests.isEmpty() ? QList<BundleCode>() : QList{code};
    QList<BundleCode> parts(manyParts, {code.root});
    const auto partFor = [&](const QString &name) -> BundleCode & {
        return parts[qChecksum(name.toUtf8()) % manyParts];
    };
    for (const auto &[name, digest] : code.digests.asKeyValueRange()) {
        TextMap &digests = partFor(name).digests;
        digests.insert(digests.cend(), name, digest);
    }
    for (const QString &name : code.textFiles)
        partFor(name).textFiles.append(name);
    return parts;
}

/// `texts` are the part's files as they are stored, or none if they are known to be as its digests say.
QString idOf(const BundleCode &part, const KeptFiles &texts)
{
    QStringList facts = part.textFiles;
    for (const auto &[name, digest] : part.digests.asKeyValueRange())
        facts << name << digest;
    for (const auto &[path, text] : texts.asKeyValueRange()) {
        if (const QString digest = digestOf(text); digest != part.digests[path.sliced(keptCodeFolder.size())])
            facts << path << digest;
    }
    return digestOf(facts.join(QChar()).toUtf8());
}

} // namespace

KeptFiles withoutSecrets(KeptFiles files, const SecretRedactor &secrets)
{
    for (QByteArray &content : files) {
        const QString text = QString::fromUtf8(content);
        if (const QString clean = withoutSecrets(text, secrets); clean != text)
            content = clean.toUtf8();
    }
    return files;
}

Result<> FileStore::add(const QString &owner, const KeptFiles &files)
{
    for (const auto &[path, content] : files.asKeyValueRange()) {
        const QString digest = digestOf(content);
        TRY(m_database.run(u"INSERT OR REPLACE INTO files VALUES (?, ?, ?)"_s, {owner, path, digest}));
        if (TRY(m_database.query(u"SELECT 1 FROM contents WHERE digest = ?"_s, {digest})).isEmpty())
            TRY(m_database.run(u"INSERT INTO contents VALUES (?, ?)"_s, {digest, qCompress(content, 1)}));
    }
    return {};
}

Result<> FileStore::addCode(const QString &run, const BundleCode &code, const SecretRedactor &secrets)
{
    for (const BundleCode &part : partsOf(code))
        TRY(addPart(run, part, secrets));
    return {};
}

Result<> FileStore::addPart(const QString &run, const BundleCode &part, const SecretRedactor &secrets)
{
    const auto find = [this](const QString &id) {
        return m_database.query(u"SELECT 1 FROM parts WHERE id = ?"_s, {id});
    };
    QString id = idOf(part, {});
    // Only reading a file tells whether it holds one of this run's secrets.
    if (secrets.longest() > 0 || TRY(find(id)).isEmpty()) {
        const KeptFiles texts = withoutSecrets(part.texts(), secrets);
        id = idOf(part, texts);
        if (TRY(find(id)).isEmpty()) {
            const QByteArray digests = qCompress(compactJson(toJsonObject(part.digests)), 1);
            TRY(m_database.run(u"INSERT INTO parts VALUES (?, ?)"_s, {id, digests}));
            TRY(add(id, texts));
        }
    }
    return m_database.run(u"INSERT OR IGNORE INTO run_parts VALUES (?, ?)"_s, {run, id});
}

Result<KeptFiles> FileStore::files(const QString &run, const QString &prefix)
{
    const QString sql =
        u"SELECT path, content FROM files JOIN contents USING (digest) WHERE substr(path, 1, length(?)) = ? "
        "AND id IN (SELECT ? UNION ALL SELECT part FROM run_parts WHERE run = ?)"_s;
    const QList<Database::Row> rows = TRY(m_database.query(sql, {prefix, prefix, run, run}));
    KeptFiles found;
    for (const Database::Row &row : rows)
        found.insert(row[0].toString(), qUncompress(row[1].toByteArray()));
    return found;
}

Result<TextMap> FileStore::codeDigests(const QString &run)
{
    const QList<Database::Row> rows =
        TRY(m_database.query(u"SELECT digests FROM run_parts JOIN parts ON id = part WHERE run = ?"_s, {run}));
    TextMap all;
    for (const Database::Row &row : rows) {
        const TextMap digests = toTextMap(TRY(parseJson(qUncompress(row[0].toByteArray()))));
        for (const auto &[name, digest] : digests.asKeyValueRange())
            all.insert(name, digest);
    }
    return all;
}

Result<qint64> FileStore::ownBytes(const QString &run)
{
    // Each file has a row and an index entry. Its content counts if nothing else has it.
    const QString sql =
        u"WITH own (id) AS (SELECT ? UNION ALL SELECT part FROM run_parts AS mine WHERE run = ? AND NOT EXISTS "
        "(SELECT 1 FROM run_parts WHERE part = mine.part AND run != mine.run)) "
        "SELECT (SELECT total(length(digests)) FROM parts WHERE id IN own) + total(2 * (length(id || path || digest) + "
        "10) "
        "+ iif(EXISTS (SELECT 1 FROM files AS other WHERE other.digest = files.digest AND other.id != files.id), 0, "
        "length(content) + 2 * length(digest))) FROM files JOIN contents USING (digest) WHERE id IN own"_s;
    return TRY(m_database.query(sql, {run, run})).first().first().toLongLong();
}

Result<> FileStore::remove(const QStringList &runs)
{
    for (const QString &run : runs) {
        TRY(m_database.run(u"DELETE FROM files WHERE id = ?"_s, {run}));
        TRY(m_database.run(u"DELETE FROM run_parts WHERE run = ?"_s, {run}));
    }
    const QString unused = u"SELECT id FROM parts WHERE NOT EXISTS (SELECT 1 FROM run_parts WHERE part = parts.id)"_s;
    for (const QString &table : {u"files"_s, u"parts"_s})
        TRY(m_database.run(u"DELETE FROM %1 WHERE id IN (%2)"_s.arg(table, unused)));
    return m_database.run(
        u"DELETE FROM contents WHERE NOT EXISTS (SELECT 1 FROM files WHERE files.digest = contents.digest)"_s);
}

} // namespace flowbench
