#pragma once

#include "core/common/base/result.h"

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
    struct Stamp {
        qint64 size = -1;
        qint64 changedMs = 0; ///< The inode's change time, which, unlike the modification time, nobody can set.

        bool operator==(const Stamp &) const = default;
    };
    struct Copy {
        QString source;
        Stamp sourceStamp;
        Stamp targetStamp;
    };

    [[nodiscard]] static Stamp stampOf(const QString &path);
    /// Removes everything that is not in `files`. Returns whether anything is left in the folder.
    bool removeUnlisted(const QString &folder, const TextMap &files);

    QString m_folder;
    QHash<QString, Copy> m_copies;
};

} // namespace flowbench
