#include "core/workspace/sandbox/sandbox.h"

#include <QDir>

namespace flowbench {

QString Sandbox::workspaceFile(const QString &path) const
{
    QStringList steps = QDir::cleanPath(u'/' + path).split(u'/', Qt::SkipEmptyParts);
    steps.removeAll(u".."_s);
    if (steps.value(0) == u"Workspace")
        steps.removeFirst();
    steps.prepend(workspaceFolder);
    return steps.join(u'/');
}

} // namespace flowbench
