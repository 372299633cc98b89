#include "core/workspace/sandbox/staged_tree.h"

#include "core/common/base/files.h"

#include <QDateTime>
#include <QDir>

namespace flowbench {
namespace {

// File times are coarse, so a file that changed this recently may change again with the same stamp.
constexpr qint64 settlingMs = 2000;

} // namespace

StagedTree::Stamp StagedTree::stampOf(const QString &path)
{
    const QFileInfo info(path);
    return info.isFile() ? Stamp{info.size(), info.metadataChangeTime().toMSecsSinceEpoch()} : Stamp{};
}

bool StagedTree::removeUnlisted(const QString &folder, const TextMap &files)
{
    makeFolderWritable(folder);
    bool anyLeft = false;
    const auto everything = QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot;
    for (const QFileInfo &entry : QDir(folder).entryInfoList(everything, QDir::Unsorted)) {
        const QString path = entry.filePath();
        const bool isFolder = entry.isDir() && !entry.isSymLink();
        if (isFolder ? removeUnlisted(path, files) : files.contains(path) && !entry.isSymLink())
            anyLeft = true;
        else if (isFolder)
            QDir().rmdir(path);
        else
            QFile::remove(path);
    }
    return anyLeft;
}

Result<> StagedTree::update(const TextMap &files, const std::stop_token &stop)
{
    TRY(makeFolder(m_folder));
    removeUnlisted(m_folder, files);

    const QHash<QString, Copy> earlier = std::exchange(m_copies, {});
    const qint64 settledBefore = QDateTime::currentMSecsSinceEpoch() - settlingMs;
    for (const auto &[target, source] : files.asKeyValueRange()) {
        if (stop.stop_requested())
            return cancelled();
        const Stamp sourceStamp = stampOf(source);
        const Copy known = earlier.value(target);
        if (known.source != source || known.sourceStamp != sourceStamp || known.targetStamp != stampOf(target)) {
            TRY(copyFile(source, target));
        }
        if (sourceStamp.changedMs < settledBefore)
            m_copies.insert(target, {source, sourceStamp, stampOf(target)});
    }
    return {};
}

} // namespace flowbench
