#include "core/runtime/runtime_files.h"

#include "core/base/files.h"
#include "core/base/folders.h"
#include "core/base/tools.h"

#include <QCryptographicHash>
#include <QDirIterator>
#include <QRegularExpression>

// The macro works only outside a namespace.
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
            if (Result<> written = writeFile(file, runtimeFile(name)); !written)
                return written;
            if (name.endsWith(u".sh") || name.contains(u"/bin/"))
                QFile::setPermissions(file,
                                      QFile::permissions(file) | QFile::ExeOwner | QFile::ExeGroup | QFile::ExeOther);
        }
        return {};
    });
}

QProcessEnvironment isolatedEnvironment()
{
    static const QRegularExpression unwanted(
        uR"(\A(DATABRICKS_|ARM_|AWS_|AZURE_|CLOUDSDK_|GOOGLE_\w*CREDENTIALS|DBT_ACCESS_TOKEN|SPARK_|PYSPARK_|HADOOP_|PYTHON|VIRTUAL_ENV))"_s);
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString &name : environment.keys().filter(unwanted))
        environment.remove(name);
    // Each cloud's clients would else read their credentials from the home folder, or ask this machine's host.
    for (const QString &name : {u"DATABRICKS_CONFIG_FILE"_s, u"AWS_CONFIG_FILE"_s, u"AWS_SHARED_CREDENTIALS_FILE"_s,
                                u"BOTO_CONFIG"_s, u"AZURE_CONFIG_DIR"_s, u"CLOUDSDK_CONFIG"_s})
        environment.insert(name, QProcess::nullDevice());
    environment.insert(u"AWS_EC2_METADATA_DISABLED"_s, u"true"_s);
    environment.insert(u"NO_GCE_CHECK"_s, u"true"_s);
    environment.insert(u"MLFLOW_DISABLE_TELEMETRY"_s, u"true"_s);
    environment.insert(u"TZ"_s, u"UTC"_s);
    environment.insert(u"LC_ALL"_s, u"C.UTF-8"_s);
    environment.insert(u"no_grpc_proxy"_s, u"localhost"_s);
    return environment;
}

} // namespace flowbench
