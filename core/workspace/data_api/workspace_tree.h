#pragma once

#include "core/common/base/result.h"

#include <QFileInfo>

namespace flowbench {

/// A directory, file or notebook.
struct WorkspaceObject {
    QString path; ///< With /Workspace in front only if the client put it there.
    QFileInfo file;
    QString language; ///< Empty unless it is a notebook.

    [[nodiscard]] bool isJupyter() const { return !language.isEmpty() && file.suffix().toLower() == u"ipynb"; }
};

struct WorkspaceImport {
    QString path;
    QByteArray content;
    QString format = u"AUTO"_s;
    QString language;
    bool overwrites = false;
    bool makesParents = false;
};

/// The folder that a sandbox's tasks see as /Workspace, as the Workspace API shows it. The notebook `x` is stored as
/// the file `x.py` with its header line, as in a bundle. If a plain file already has that name, the notebook's
/// extension is in upper case.
class WorkspaceTree {
public:
    explicit WorkspaceTree(QString root) : m_root(std::move(root)) {}

    /// Returns the object at `path`. As in a task, a notebook is also found by its file name.
    [[nodiscard]] Result<WorkspaceObject> find(const QString &path) const;
    [[nodiscard]] QList<WorkspaceObject> children(const WorkspaceObject &directory) const;

    [[nodiscard]] Result<> makeDirectories(const QString &path) const;
    [[nodiscard]] Result<> add(WorkspaceImport import) const;
    [[nodiscard]] Result<> remove(const QString &path, bool recursive) const;

private:
    [[nodiscard]] Result<QString> fileFor(const QString &path) const;
    [[nodiscard]] std::optional<WorkspaceObject> objectNamed(const QString &path) const;
    [[nodiscard]] Result<> write(const WorkspaceImport &import, const QString &extension) const;

    QString m_root;
};

} // namespace flowbench
