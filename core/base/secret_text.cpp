#include "core/base/secret_text.h"

#include <QRegularExpression>

namespace flowbench {

QStringList searchableSecrets(QStringList secrets)
{
    constexpr qsizetype shortest = 6;
    secrets.removeIf([](const QString &secret) { return secret.trimmed().size() < shortest; });
    std::ranges::sort(secrets, std::greater(), &QString::size);
    return secrets;
}

QString withoutSecrets(QString text, const QStringList &secrets)
{
    static const QRegularExpression credential(
        uR"((?:\b(?:dapi|dose)[0-9a-f]{32}(?:-\d+)?)"
        uR"(|\beyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,})"
        uR"(|://[^\s/:@"']*:\K[^\s/@"'{}$]+(?=@))"
        uR"(|[?&](?i:sig|signature|(?:x-amz|x-goog)-(?:signature|credential|security-token)|(?:access_)?token)=\K[\w%.+/=~-]{16,}))"_s);
    for (const QString &secret : secrets)
        text.replace(secret, redactedMark.toString());
    return text.replace(credential, redactedMark.toString());
}

} // namespace flowbench
