#include "core/common/base/settings.h"

#include "core/common/base/folders.h"
#include "core/common/base/text.h"

#include <QSettings>

namespace flowbench {

QVariant setting(const QString &key, const QVariant &fallback)
{
    return QSettings(homeFolder() + u"/settings.ini"_s, QSettings::IniFormat).value(key, fallback);
}

QString localUser()
{
    return setting(u"workspace/user"_s, u"tester@example.com"_s).toString();
}

Result<> writeSettings(const QVariantMap &values)
{
    QSettings file(homeFolder() + u"/settings.ini"_s, QSettings::IniFormat);
    for (const auto &[key, value] : values.asKeyValueRange())
        file.setValue(key, value);
    file.sync();
    return file.status() == QSettings::NoError ? Result<>()
                                               : fail(Error::Kind::Io, Tr::tr("Cannot write %1.").arg(file.fileName()));
}

} // namespace flowbench
