#include "core/common/runtime/runtime_files.h"

#include "core/common/base/files.h"
#include "core/common/base/folders.h"
#include "core/common/base/tools.h"

#include <QCryptographicHash>
#include <QDirIterator>
#include <QRegularExpression>

// Q_INIT_RESOURCE works only outside a namespace.
static void linkRuntimeResources()
{
    Q_INIT_RESOURCE(runtime);
}

namespace flowbench {
namespace {

QStringList filesBelow(const QString &folder)
{
    linkRuntimeResources();
    QStringList names;
    for (QDirIterator files(u":/runtime/"_s + folder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
        names.append(QDir(u":/runtime"_s).relativeFilePath(files.next()));
    names.sort();
    return names;
}

} // namespace

QByteArray runtimeFile(const QString &name)
{
    linkRuntimeResources();
    return readFile(u":/runtime/"_s + name).value_or(QByteArray());
}

QByteArray runtimeDigest(const QString &folder)
{
    QByteArray all;
    for (const QString &name : filesBelow(folder))
        all += name.toUtf8() + '\0' + runtimeFile(name);
    return cacheKey(all).toLatin1();
}

QString cacheKey(const QByteArray &content)
{
    return QString::fromLatin1(QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex().left(16));
}

QString runtimeFolder()
{
    static const QString digest = QString::fromLatin1(runtimeDigest({}));
    return cacheFolder() + u"/runtime/"_s + digest;
}

Result<> unpackRuntime()
{
    return fillCacheFolder(runtimeFolder(), []() -> Result<> {
        for (const QString &name : filesBelow({})) {
            const QString file = runtimeFolder() + u'/' + name;
            TRY(writeFile(file, runtimeFile(name)));
            if (name.endsWith(u".sh") || name.contains(u"/bin/"))
                QFile::setPermissions(file,
                                      QFile::permissions(file) | QFile::ExeOwner | QFile::ExeGroup | QFile::ExeOther);
        }
        return {};
    });
}

} // namespace flowbench
