#include "core/common/base/endpoint.h"

#include "core/common/base/files.h"
#include "core/common/base/folders.h"
#include "core/common/base/json.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QFileInfo>
#include <QMessageAuthenticationCode>

namespace flowbench {
namespace {

constexpr int formatVersion = 1;

QString endpointFile()
{
    return workspaceFolder() + u"/endpoint.json"_s;
}

} // namespace

QString workspaceFolder()
{
    return homeFolder() + u"/workspace"_s;
}

QString workspaceStateFile(const QString &folder)
{
    return folder + u"/state.sqlite"_s;
}

QString workspaceLockFile()
{
    return workspaceFolder() + u"/lock"_s;
}

Result<Endpoint> readEndpoint()
{
    return readFile(endpointFile()).and_then(parseJson).map([](const QJsonValue &json) {
        return Endpoint{QUrl(json[u"url"].toString()), json[u"token"].toString().toLatin1(), json[u"pid"].toInteger(),
                        json[u"build"].toString()};
    });
}

Result<> writeEndpoint(const Endpoint &endpoint)
{
    const QJsonObject json{{u"flowbench"_s, formatVersion},
                           {u"url"_s, endpoint.url.toString()},
                           {u"token"_s, QString::fromLatin1(endpoint.token)},
                           {u"pid"_s, endpoint.processId},
                           {u"build"_s, endpoint.build}};
    return writeFile(endpointFile(), compactJson(json), FileAccess::OwnerOnly);
}

void removeEndpoint()
{
    QFile::remove(endpointFile());
}

QString buildOf(const QString &program)
{
    const QFileInfo info(program);
    return u"%1-%2"_s.arg(info.size()).arg(info.lastModified().toMSecsSinceEpoch());
}

QByteArray signatureOf(const QString &text, const QByteArray &key)
{
    return QMessageAuthenticationCode::hash(text.toUtf8(), key, QCryptographicHash::Sha256).toHex();
}

bool isSameToken(const QByteArray &known, const QByteArray &given)
{
    return QCryptographicHash::hash(known, QCryptographicHash::Sha256)
           == QCryptographicHash::hash(given, QCryptographicHash::Sha256);
}

} // namespace flowbench
