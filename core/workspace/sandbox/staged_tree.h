#pragma once

#include "core/common/base/files.h"

#include <QHash>

#include <stop_token>

namespace flowbench {

/// A private, writable copy of a bundle's files. A later run takes it over and copies only what differs.
class StagedTree {
public:
    explicit StagedTree(QString folder) : m_folder(std::move(folder)) {}

    [[nodiscard]] QString folder() const { return m_folder; }

    /// Makes the folder hold exactly `files` (absolute target to source), whatever tasks did to it. Blocks.
    [[nodiscard]] Result<> update(const TextMap &files, const std::stop_token &stop = {});

private:
    struct Copy {
        QString source;
        FileStamp sourceStamp;
        FileStamp targetStamp;
    };
    /// Removes everything that is not in `files`. Returns whether anything is left in the folder.
    bool removeUnlisted(const QString &folder, const TextMap &files);

    QString m_folder;
    QHash<QString, Copy> m_copies;
};

} // namespace flowbench
