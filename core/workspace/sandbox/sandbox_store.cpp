#include "core/workspace/sandbox/sandbox_store.h"

#include "core/common/base/background.h"
#include "core/common/base/endpoint.h"
#include "core/common/base/files.h"
#include "core/common/base/settings.h"
#include "core/results/snapshots/restore.h"

#include <QDir>
#include <QUuid>

namespace flowbench {
namespace {

constexpr qsizetype maxSpareTrees = 4;

QString newToken()
{
    return u"dapi"_s + QUuid::createUuid().toString(QUuid::Id128);
}

struct Staged {
    StagedTree tree;
    std::optional<SnapshotRecorder> recorder;
};

Result<std::optional<SnapshotRecorder>> restoreData(const Sandbox &sandbox, const SandboxSetup &setup,
                                                    const std::stop_token &stop)
{
    for (const DataSource &source : setup.sources) {
        const FileSet files = TRY(Journal::read(source.folder)).filesAt(source.snapshot);
        TRY(restoreFiles(source.folder, files, sandbox.dataFolder + u'/' + source.place, sandbox.id, stop));
    }
    if (setup.snapshotFolder.isEmpty())
        return std::nullopt;
    const FileSet files = TRY(Journal::read(setup.snapshotFolder)).lastFiles();
    TRY(restoreFiles(setup.snapshotFolder, files, sandbox.dataFolder, sandbox.id, stop));
    return SnapshotRecorder(sandbox.dataFolder, setup.snapshotFolder, files);
}

} // namespace

SandboxStore::SandboxStore(QString folder, bool isStrict)
    : m_folder(std::move(folder)),
      m_persistent{persistentSandboxId.toString(), m_folder + u"/lasting/data"_s, m_folder + u"/lasting/files"_s}
{
    m_persistent.token = newToken();
    m_persistent.scrub->add(m_persistent.token);
    m_persistent.isStrict = isStrict;
    m_persistent.user = localUser();
    // Remove the folders that an earlier workspace process left behind, since their runs are gone.
    for (const QString &runs : {m_folder + u"/runs"_s, m_persistent.dataFolder + u"/disks"_s}) {
        for (const QFileInfo &left : QDir(runs).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
            removeFolder(left.filePath());
    }
}

StagedTree SandboxStore::takeTree(const Sandbox &sandbox)
{
    for (qsizetype index = m_spare.size() - 1; index >= 0; --index) {
        if (m_spare[index].sandbox.filePath == sandbox.filePath)
            return m_spare.takeAt(index).tree;
    }
    return StagedTree(u"%1/runs/%2-files"_s.arg(m_folder, sandbox.id));
}

void SandboxStore::create(Sandbox draft, const SandboxSetup &setup, std::function<void(Result<Sandbox>)> done)
{
    draft.id = u's' + QUuid::createUuid().toString(QUuid::Id128).left(11);
    draft.dataFolder = u"%1/runs/%2"_s.arg(m_folder, draft.id);
    draft.token = newToken();
    draft.scrub->add(draft.token);
    const StagedTree spare = takeTree(draft);
    draft.workspaceFolder = spare.folder();

    const auto stage = [draft, spare, setup](const std::stop_token &stop) -> Result<Staged> {
        TextMap targets;
        for (const auto &[path, source] : setup.files.asKeyValueRange())
            targets.insert(draft.workspaceFile(path), source);
        StagedTree tree = spare;
        TRY(makeFolder(draft.dataFolder));
        for (QString volume : draft.volumes)
            TRY(makeFolder(draft.realPath(u"/Volumes/"_s + volume.replace(u'.', u'/'))));
        TRY(tree.update(targets, stop));
        const std::optional<SnapshotRecorder> recorder = TRY(restoreData(draft, setup, stop));
        return Staged{tree, recorder};
    };
    inBackground(this, stage, [this, draft, done = std::move(done)](const Result<Staged> &staged) {
        if (!staged) {
            removeFolder(draft.dataFolder);
            removeFolder(draft.workspaceFolder);
            done(fail(staged.error()));
            return;
        }
        Sandbox sandbox = draft;
        if (staged->recorder) {
            sandbox.snapshots = new SnapshotQueue(*staged->recorder, draft.scrub);
            sandbox.snapshots->setParent(this);
        }
        m_used.insert(sandbox.id, {sandbox, staged->tree});
        done(sandbox);
    });
}

void SandboxStore::add(const Sandbox &sandbox, const TextMap &files, const QStringList &folders,
                       std::function<void(Result<>)> done)
{
    m_resting.remove(sandbox.id);
    const auto copy = [sandbox, files, folders](const std::stop_token &stop) -> Result<> {
        for (const QString &path : folders + files.keys()) {
            const QString real = sandbox.realPath(path);
            Result<> made = files.contains(path) ? copyFile(files[path], real) : makeFolder(real);
            if (made && path.startsWith(u"/Volumes/"))
                made = makeFolder(sandbox.createdVolumeMark(path.section(u'/', 2, 4).replace(u'/', u'.')));
            if (!made || stop.stop_requested())
                return made ? cancelled() : made;
        }
        return {};
    };
    inBackground(this, copy, std::move(done));
}

void SandboxStore::rest(const QString &id)
{
    if (m_used.contains(id))
        m_resting.insert(id);
}

Result<Sandbox> SandboxStore::sandboxForId(const QString &id) const
{
    if (!m_used.contains(id))
        return fail(Error::Kind::NotFound, u"Sandbox %1 does not exist."_s.arg(id));
    return m_used.value(id).sandbox;
}

Result<Sandbox> SandboxStore::sandboxForToken(const QByteArray &token) const
{
    for (const Entry &entry : m_used) {
        if (isSameToken(entry.sandbox.token.toLatin1(), token))
            return entry.sandbox;
    }
    if (isSameToken(m_persistent.token.toLatin1(), token))
        return m_persistent;
    return fail(Error::Kind::NotFound, u"No sandbox has this token."_s);
}

Result<Sandbox> SandboxStore::persistentSandbox() const
{
    TRY(makeFolder(m_persistent.dataFolder));
    TRY(makeFolder(m_persistent.workspaceFolder));
    return m_persistent;
}

void SandboxStore::remove(const QString &id)
{
    if (!m_used.contains(id))
        return;
    emit removed(id);
    m_resting.remove(id);
    m_spare.append(m_used.take(id));
    delete m_spare.last().sandbox.snapshots;
    removeFolder(m_spare.last().sandbox.dataFolder);
    if (m_spare.size() > maxSpareTrees)
        removeFolder(m_spare.takeFirst().tree.folder());
}

void SandboxStore::removeFolder(const QString &folder)
{
    inBackground(this, [folder](const std::stop_token &) { return removeTree(folder); }, [](const Result<> &) {});
}

} // namespace flowbench
