#include "core/common/base/folders.h"

#include "core/common/base/text.h"

#include <QDir>
#include <QStandardPaths>

namespace flowbench {
namespace {

QString folder(const char *variable, QStandardPaths::StandardLocation usualParent)
{
    const QString chosen = qEnvironmentVariable(variable);
    return chosen.isEmpty() ? QStandardPaths::writableLocation(usualParent) + u"/flowbench"_s
                            : QDir(chosen).absolutePath();
}

} // namespace

QString homeFolder()
{
    return folder("FLOWBENCH_HOME", QStandardPaths::GenericDataLocation);
}

QString cacheFolder()
{
    return folder("FLOWBENCH_CACHE", QStandardPaths::GenericCacheLocation);
}

} // namespace flowbench
