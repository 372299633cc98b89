#include "core/results/snapshots/journal.h"

#include "core/common/base/files.h"
#include "core/common/base/json.h"

#include <QDir>
#include <QFile>
#include <QRegularExpression>

namespace flowbench {

namespace {

// In the order of the enumerators.
QStringList momentNames()
{
    return {u"task_start"_s, u"task_end"_s, u"step_end"_s, u"restore"_s};
}

QByteArray lineFor(const Snapshot &snapshot)
{
    QJsonObject changed;
    for (const auto &[path, file] : snapshot.changed.asKeyValueRange())
        changed.insert(path, QJsonArray{file.blob, file.modifiedMs});
    return compactJson(QJsonObject{{u"flowbench"_s, journalFormatVersion},
                                   {u"moment"_s, momentNames().at(static_cast<int>(snapshot.moment))},
                                   {u"step"_s, snapshot.step},
                                   {u"task"_s, snapshot.task},
                                   {u"changed"_s, changed},
                                   {u"removed"_s, QJsonArray::fromStringList(snapshot.removed)},
                                   {u"touched"_s, QJsonArray::fromStringList(snapshot.touched)},
                                   {u"undone"_s, QJsonArray::fromStringList(snapshot.undone)}})
           + '\n';
}

Result<Snapshot> readLine(const QJsonValue &json)
{
    static const QRegularExpression blobName(uR"(\A[0-9a-f]*\z)"_s);
    const qsizetype moment = momentNames().indexOf(json[u"moment"].toString());
    if (json[u"flowbench"].toInt() != journalFormatVersion || moment < 0)
        return badInput(Tr::tr("it is not of format version %1").arg(journalFormatVersion));
    Snapshot snapshot{
        static_cast<Snapshot::Moment>(moment), json[u"step"].toInt(),        json[u"task"].toString(),   {},
        toTextList(json[u"removed"]),          toTextList(json[u"touched"]), toTextList(json[u"undone"])};
    const QJsonObject changed = json[u"changed"].toObject();
    for (auto entry = changed.begin(); entry != changed.end(); ++entry) {
        const QJsonArray fields = entry.value().toArray();
        const StoredFile file{fields.at(0).toString(), fields.at(1).toInteger()};
        if (leadsOutside(entry.key()) || !file.blob.contains(blobName))
            return badInput(Tr::tr("'%1' leads outside its folder").arg(entry.key()));
        snapshot.changed.insert(entry.key(), file);
    }
    return snapshot;
}

} // namespace

void Snapshot::applyTo(FileSet &files) const
{
    for (const QString &path : removed)
        files.remove(path);
    for (const auto &[path, file] : changed.asKeyValueRange())
        files.insert(path, file);
}

void Snapshot::setChanges(const FileSet &before, const FileSet &after)
{
    for (const auto &[path, file] : after.asKeyValueRange()) {
        if (const auto known = before.constFind(path); known == before.cend() || *known != file)
            changed.insert(path, file);
    }
    for (const auto &[path, file] : before.asKeyValueRange()) {
        if (!after.contains(path))
            removed.append(path);
    }
}

Result<Journal> Journal::read(const QString &folder)
{
    const QString file = journalFile(folder);
    const QByteArray text = TRY(QFile::exists(file) ? readFile(file) : QByteArray());
    Journal journal;
    QByteArrayList lines = text.split('\n');
    lines.removeLast();
    for (const QByteArray &line : std::as_const(lines)) {
        const Result<Snapshot> snapshot = parseJson(line).and_then(readLine);
        if (!snapshot) {
            return badInput(Tr::tr("Snapshot %1 of the run cannot be read: %2.")
                                .arg(QString::number(journal.snapshots.size() + 1), snapshot.error().message));
        }
        journal.snapshots.append(*snapshot);
    }
    return journal;
}

FileSet Journal::filesAt(qsizetype index) const
{
    FileSet files;
    for (const Snapshot &snapshot : snapshots.mid(0, index + 1))
        snapshot.applyTo(files);
    return files;
}

qsizetype Journal::endOf(int step, const QString &task) const
{
    for (qsizetype index = snapshots.size() - 1; index >= 0; --index) {
        const Snapshot &snapshot = snapshots[index];
        if (snapshot.step != step)
            continue;
        if (task.isEmpty() || (snapshot.task == task && snapshot.moment == Snapshot::Moment::TaskEnd))
            return index;
        if (snapshot.undone.contains(task))
            break;
    }
    return -1;
}

Result<> appendSnapshots(const QString &folder, const QList<Snapshot> &snapshots)
{
    QByteArray lines;
    for (const Snapshot &snapshot : snapshots)
        lines += lineFor(snapshot);
    QFile file(journalFile(folder));
    if (!file.open(QIODevice::Append) || file.write(lines) != lines.size() || !file.flush())
        return fail(Error::Kind::Io, Tr::tr("Cannot write %1: %2").arg(file.fileName(), file.errorString()));
    return {};
}

QString journalFile(const QString &folder)
{
    return folder + u"/journal.jsonl"_s;
}

QString blobFile(const QString &folder, const QString &blob)
{
    return folder + u"/blobs/"_s + blob;
}

bool isWithheld(const QString &path, const StoredFile &file)
{
    return file.blob.isEmpty() && !path.endsWith(u'/');
}

bool neverChanges(const QString &path)
{
    static const QRegularExpression written(uR"(\Atables/.*(\.parquet|\.bin|/_delta_log/\d+\.(json|crc))\z)"_s);
    return path.contains(written);
}

} // namespace flowbench
