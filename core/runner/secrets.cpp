#include "core/runner/secrets.h"

#include "core/base/process.h"

namespace flowbench {
namespace {

constexpr int keychainLacksEntry = 2;

/// QtKeychain needs the main thread's event loop, which a run does not have, so a program of its own asks.
Result<QString> keychainEntry(const QString &name, const std::stop_token &stop)
{
    const QString program = QCoreApplication::applicationDirPath() + u"/flowbench-keychain"_s;
    return runCommand({program, {u"get"_s, name}}, stop).and_then([&](const CommandResult &result) -> Result<QString> {
        if (result.exitCode == keychainLacksEntry)
            return badInput(
                Tr::tr("The keychain has no entry '%1'. Store it with: flowbench-keychain set %1").arg(name));
        if (result.exitCode != 0)
            return fail(Error::Kind::Unavailable, result.output.trimmed());
        // Libraries may have printed warnings before it.
        return QString::fromUtf8(
            QByteArray::fromBase64(result.output.section(u"secret:"_s, -1).section(u'\n', 0, 0).toLatin1()));
    });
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
        return badInput(Tr::tr("The environment variable %1, which holds a secret, is empty or not set.").arg(name));
    return qEnvironmentVariable(qPrintable(name));
}

} // namespace flowbench
