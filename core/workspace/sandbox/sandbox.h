#pragma once

#include "core/base/text.h"

namespace flowbench {

/// Where the data of one scenario run lives. It keeps runs apart; it is no security boundary.
struct Sandbox {
    QString id;              ///< Lower-case letters and digits.
    QString dataFolder;      ///< Holds tables, volumes and DBFS. Starts empty.
    QString workspaceFolder; ///< What tasks see as /Workspace.
    QString filePath;        ///< The bundle's `workspace.file_path`, to name its files in errors. May be empty.
    QStringList schemas;     ///< `catalog.schema` of those that the bundle declares, which are not "assumed".
    QStringList volumes;     ///< `catalog.schema.volume`, likewise.
    QString user = u"tester@example.com"_s;

    /// The real file behind a workspace path, with or without /Workspace in front. It may not exist.
    [[nodiscard]] QString workspaceFile(const QString &path) const;
};

} // namespace flowbench
