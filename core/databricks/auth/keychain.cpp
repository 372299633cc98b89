#include "core/databricks/auth/keychain.h"

#include "core/common/base/installation.h"
#include "core/databricks/auth/private_command.h"

namespace flowbench {
namespace {

using namespace std::chrono_literals;

constexpr int keychainLacksEntry = 2;
/// The timeout is long because the user may be asked to unlock the keychain.
constexpr auto unlockTime = 5min;

/// QtKeychain needs the main thread's event loop, which a run does not have, so a helper program calls it.
Result<PrivateOutput> ask(const KeychainEntry &entry, const QString &verb, const QByteArray &input,
                          const std::stop_token &stop)
{
    Command command{programPath(u"flowbench-keychain"_s), {verb, entry.name}};
    if (entry.category == KeychainEntry::Category::SignIns)
        command.arguments.prepend(u"--sign-in"_s);
    Result<PrivateOutput> output = runPrivately(command, input, {unlockTime, input.isEmpty() ? 0s : 2s}, stop);
    if (output && output->exitCode != 0 && (output->exitCode != keychainLacksEntry || !input.isEmpty()))
        // Only the last line is the error: libraries may have printed warnings before it.
        return fail(Error::Kind::Unavailable, output->complaint.section(u'\n', -1));
    return output;
}

} // namespace

Result<std::optional<QByteArray>> KeychainEntry::read(const std::stop_token &stop) const
{
    const PrivateOutput output = TRY(ask(*this, u"get"_s, {}, stop));
    if (output.exitCode == keychainLacksEntry)
        return std::nullopt;
    return QByteArray::fromBase64(
        QString::fromLatin1(output.secret).section(u"secret:"_s, -1).section(u'\n', 0, 0).toLatin1());
}

Result<> KeychainEntry::write(const QByteArray &secret, const std::stop_token &stop) const
{
    return ask(*this, u"set"_s, secret + '\n', stop).map([](const PrivateOutput &) {});
}

Result<> KeychainEntry::remove(const std::stop_token &stop) const
{
    return ask(*this, u"remove"_s, {}, stop).map([](const PrivateOutput &) {});
}

} // namespace flowbench
