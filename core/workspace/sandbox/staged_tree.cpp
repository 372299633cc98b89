#include "core/workspace/sandbox/staged_tree.h"

#include <QDir>

namespace flowbench {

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
    for (const auto &[target, source] : files.asKeyValueRange()) {
        if (stop.stop_requested())
            return cancelled();
        const FileStamp sourceStamp = FileStamp::of(source);
        // Asked before the copy is made, which may take long.
        const bool isSettled = sourceStamp.isSettled();
        Copy copy = earlier.value(target);
        if (copy.source != source || copy.sourceStamp != sourceStamp || copy.targetStamp != FileStamp::of(target)) {
            TRY(copyFile(source, target));
            copy = {source, sourceStamp, FileStamp::of(target)};
        }
        if (isSettled)
            m_copies.insert(target, copy);
    }
    return {};
}

} // namespace flowbench
