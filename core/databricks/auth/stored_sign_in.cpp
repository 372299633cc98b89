#include "core/databricks/auth/stored_sign_in.h"

#include "core/common/base/files.h"
#include "core/common/base/folders.h"
#include "core/common/base/json.h"
#include "core/databricks/auth/keychain.h"
#include "core/run/client/rest_client.h"

#include <QCryptographicHash>
#include <QLockFile>

namespace flowbench {
namespace {

using namespace std::chrono_literals;

constexpr int formatVersion = 1;

/// In-memory copies of sign-ins, used when the keychain is missing or becomes unavailable during a run.
class SignInCache {
public:
    struct Copy {
        StoredSignIn signIn;
        bool isInKeychain = false;
    };

    [[nodiscard]] std::optional<Copy> find(const KeychainEntry &entry)
    {
        const std::lock_guard guard(m_lock);
        return m_copies.value(entry.name);
    }
    void set(const KeychainEntry &entry, const std::optional<Copy> &copy)
    {
        const std::lock_guard guard(m_lock);
        m_copies.insert(entry.name, copy);
    }

private:
    std::mutex m_lock;
    QHash<QString, std::optional<Copy>> m_copies;
};

SignInCache &signInCache()
{
    static SignInCache memory;
    return memory;
}

KeychainEntry entryOf(const Profile &profile)
{
    return {KeychainEntry::Category::SignIns, profile.address.host.toString() + u'/' + profile.name};
}

QByteArray toJson(const StoredSignIn &signIn)
{
    const Token &access = signIn.grant.access;
    return compactJson(QJsonObject{{u"version"_s, formatVersion},
                                   {u"token_endpoint"_s, signIn.tokenEndpoint.toString()},
                                   {u"client_id"_s, signIn.clientId},
                                   {u"access_token"_s, QString::fromLatin1(access.text)},
                                   {u"renew_at_ms"_s, access.renewAtMs},
                                   {u"expires_at_ms"_s, access.expiresAtMs},
                                   {u"refresh_token"_s, signIn.grant.refreshToken}});
}

Result<StoredSignIn> fromJson(const QByteArray &text)
{
    const QJsonValue json = parseJson(text).value_or(QJsonValue());
    const QString token = json[u"access_token"].toString();
    if (json[u"version"].toInt() != formatVersion || !isHeaderSafe(token))
        return fail(Error::Kind::NotFound, Tr::tr("The sign-in in the keychain is damaged, or of another version."));
    return StoredSignIn{QUrl(json[u"token_endpoint"].toString()),
                        json[u"client_id"].toString(),
                        {{token.toLatin1(), json[u"renew_at_ms"].toInteger(), json[u"expires_at_ms"].toInteger()},
                         json[u"refresh_token"].toString()}};
}

Result<StoredSignIn> load(const Profile &profile, const std::stop_token &stop)
{
    const KeychainEntry entry = entryOf(profile);
    const std::optional<SignInCache::Copy> copy = signInCache().find(entry);
    if (copy && !copy->isInKeychain)
        return copy->signIn;
    const Result<std::optional<QByteArray>> text = entry.read(stop);
    if (!text && text.error().kind == Error::Kind::Cancelled)
        return cancelled();
    if (!text)
        return copy ? Result<StoredSignIn>(copy->signIn) : fail(Error::Kind::NotFound, text.error().message);
    const Result<StoredSignIn> signIn = *text ? fromJson(**text) : fail(Error::Kind::NotFound, {});
    signInCache().set(entry, signIn ? std::optional(SignInCache::Copy{*signIn, true}) : std::nullopt);
    return signIn;
}

/// Locks across processes, since a refresh token may be single-use. If no lock file can be made, work goes on unlocked.
Result<std::unique_ptr<QLockFile>> lockSignIn(const Profile &profile, const std::stop_token &stop)
{
    const QByteArray id = QCryptographicHash::hash(entryOf(profile).name.toUtf8(), QCryptographicHash::Sha256).toHex();
    auto lock = std::make_unique<QLockFile>(cacheFolder() + u"/sign-in-%1.lock"_s.arg(QLatin1StringView(id.left(16))));
    lock->setStaleLockTime(10min);
    std::ignore = makeFolder(cacheFolder());
    while (!lock->tryLock(0) && lock->error() == QLockFile::LockFailedError) {
        if (!sleepFor(20ms, stop))
            return cancelled();
    }
    return lock;
}

Result<> save(const Profile &profile, const StoredSignIn &signIn, const std::stop_token &stop)
{
    const KeychainEntry entry = entryOf(profile);
    const Result<> written = entry.write(toJson(signIn), stop);
    signInCache().set(entry, SignInCache::Copy{signIn, written.has_value()});
    return written;
}

Result<Token> refresh(const Profile &profile, StoredSignIn signIn, const std::stop_token &stop)
{
    if (signIn.grant.refreshToken.isEmpty())
        return fail(Error::Kind::Unauthorized, Tr::tr("The sign-in has expired."));
    const TextMap form{{u"grant_type"_s, u"refresh_token"_s},
                       {u"refresh_token"_s, signIn.grant.refreshToken},
                       {u"client_id"_s, signIn.clientId}};
    const Grant grant = TRY(requestToken(asClientOf(profile, {signIn.tokenEndpoint, form}), stop));
    signIn.grant.access = grant.access;
    if (!grant.refreshToken.isEmpty())
        signIn.grant.refreshToken = grant.refreshToken;
    // A failure to write to the keychain must not end a run.
    std::ignore = save(profile, signIn, stop);
    return grant.access;
}

} // namespace

Result<> storeSignIn(const Profile &profile, const StoredSignIn &signIn, const std::stop_token &stop)
{
    const std::unique_ptr<QLockFile> lock = TRY(lockSignIn(profile, stop));
    return save(profile, signIn, stop);
}

Result<bool> forgetSignIn(const Profile &profile, const std::stop_token &stop)
{
    const std::unique_ptr<QLockFile> lock = TRY(lockSignIn(profile, stop));
    const KeychainEntry entry = entryOf(profile);
    const std::optional<SignInCache::Copy> copy = signInCache().find(entry);
    const bool wasInMemory = copy && !copy->isInKeychain;
    signInCache().set(entry, std::nullopt);
    const Result<std::optional<QByteArray>> text = entry.read(stop);
    if (!text && !wasInMemory)
        return fail(text.error());
    if (!text || !*text)
        return wasInMemory;
    return entry.remove(stop).map([] { return true; });
}

Result<Token> storedToken(const Profile &profile, const QByteArray &refused, const std::stop_token &stop)
{
    const std::unique_ptr<QLockFile> lock = TRY(lockSignIn(profile, stop));
    // Read the sign-in each time, since another process may have refreshed it.
    const StoredSignIn signIn = TRY(load(profile, stop));
    const Token &token = signIn.grant.access;
    return token.isFresh() && token.text != refused ? token : refresh(profile, signIn, stop);
}

TokenRequest asClientOf(const Profile &profile, TokenRequest request)
{
    if (request.form[u"client_id"_s] == profile.value(u"client_id") && profile.values.contains(u"client_secret"_s)) {
        request.basicUser = profile.value(u"client_id");
        request.basicPassword = profile.value(u"client_secret");
    }
    return request;
}

} // namespace flowbench
