#include "core/run/backend/secrets.h"

#include "core/databricks/auth/keychain.h"

namespace flowbench {
namespace {

Result<QString> keychainEntry(const QString &name, const std::stop_token &stop)
{
    const Result<std::optional<QByteArray>> secret = KeychainEntry{KeychainEntry::Shelf::Secrets, name}.read(stop);
    if (!secret)
        return fail(secret.error());
    if (!*secret)
        return badInput(Tr::tr("The keychain has no entry '%1'. Store it with: flowbench-keychain set %1").arg(name));
    return QString::fromUtf8(**secret);
}

} // namespace

Result<QString> secretText(const yaml::Node &secret, const std::stop_token &stop)
{
    if (secret.contains(u"keychain"))
        return keychainEntry(secret[u"keychain"].text(), stop);
    if (!secret.contains(u"env"))
        return secret.text();
    const QString name = secret[u"env"].text();
    if (qEnvironmentVariableIsEmpty(qPrintable(name)))
        return badInput(
            Tr::tr("The environment variable %1, which should hold a secret, is empty or not set.").arg(name));
    return qEnvironmentVariable(qPrintable(name));
}

} // namespace flowbench
