#include "core/common/base/installation.h"

#include "core/common/base/text.h"

#include <QDir>

namespace flowbench {

QString programPath(const QString &name)
{
    return QCoreApplication::applicationDirPath() + u'/' + name;
}

QString libraryFolder()
{
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + u"/../lib/flowbench"_s);
}

QString sampleFolder()
{
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + u"/../share/flowbench/sample"_s);
}

} // namespace flowbench
