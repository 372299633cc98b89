#include "core/run/backend/secrets.h"

#include "core/databricks/auth/keychain.h"

namespace flowbench {
namespace {

Result<QString> keychainEntry(const QString &name, const std::stop_token &stop)
{
    const std::optional<QByteArray> secret = TRY(KeychainEntry{KeychainEntry::Category::Secrets, name}.read(stop));
    if (!secret)
        return badInput(Tr::tr("The keychain has no entry '%1'. Store it with: flowbench-keychain set %1").arg(name));
    return QString::fromUtf8(*secret);
}

} // namespace

Result<QString> secretText(const ValueSource &secret, const std::stop_token &stop)
{
    if (secret.kind == ValueSource::Kind::Keychain)
        return keychainEntry(secret.text, stop);
    if (secret.kind != ValueSource::Kind::Environment)
        return secret.text;
    const QString &name = secret.text;
    if (qEnvironmentVariableIsEmpty(qPrintable(name)))
        return badInput(
            Tr::tr("The environment variable %1, which should hold a secret, is empty or not set.").arg(name));
    return qEnvironmentVariable(qPrintable(name));
}

} // namespace flowbench
