#include "core/databricks/auth/cli_tokens.h"

#include "core/common/base/json.h"
#include "core/databricks/auth/azure.h"
#include "core/databricks/auth/private_command.h"
#include "core/run/client/rest_client.h"

#include <QRandomGenerator>
#include <QStandardPaths>

namespace flowbench {
namespace {

using namespace std::chrono_literals;

constexpr auto answerTime = 2min;
constexpr int attemptsOnBusyCache = 4;

Result<QJsonObject> ask(const Profile &profile, const QString &program, const QStringList &arguments,
                        const std::stop_token &stop)
{
    const QString path = QStandardPaths::findExecutable(program);
    if (path.isEmpty())
        return fail(Error::Kind::Unauthorized, Tr::tr("The program '%1' is not installed.").arg(program));
    // Run in the root folder: inside a bundle, the Databricks CLI would take that bundle's workspace into account.
    const PrivateOutput output =
        TRY(runPrivately({path, arguments, u"/"_s, environmentFor(profile)}, {}, {answerTime}, stop));
    if (output.exitCode != 0)
        return fail(Error::Kind::Unauthorized,
                    Tr::tr("'%1 %2' failed: %3").arg(program, arguments.first(2).join(u' '), output.complaint));
    return parseJson(output.secret).value_or(QJsonValue()).toObject();
}

Result<Token> tokenOf(const QString &program, const QJsonValue &text, const QDateTime &expiry)
{
    if (!isHeaderSafe(text.toString()))
        return fail(Error::Kind::Unauthorized, Tr::tr("'%1' printed no token.").arg(program));
    // A missing or past expiry counts as one minute, so that the program is not started for every request.
    const std::chrono::milliseconds left(QDateTime::currentDateTimeUtc().msecsTo(expiry));
    return Token::withLifetime(text.toString().toLatin1(), left > 0ms ? left : 1min);
}

Result<Token> askDatabricks(const Profile &profile, const QStringList &flags, const std::stop_token &stop)
{
    const QString program = profile.values.value(u"databricks_cli_path"_s, u"databricks"_s);
    QStringList arguments{u"auth"_s, u"token"_s};
    if (profile.hasHostInFile())
        arguments << u"--profile"_s << profile.name;
    else
        arguments << u"--host"_s << profile.address.host.toString();
    for (int attempt = 1;; ++attempt) {
        const Result<QJsonObject> answer = ask(profile, program, arguments + flags, stop);
        if (answer)
            return tokenOf(program, answer->value(u"access_token"),
                           QDateTime::fromString(answer->value(u"expiry").toString(), Qt::ISODateWithMs));
        // Two CLI processes that refresh at once can fail on the shared token cache, so that error is retried.
        if (attempt == attemptsOnBusyCache || !answer.error().message.contains(u"cache update"))
            return fail(answer.error());
        if (!sleepFor(std::chrono::milliseconds(QRandomGenerator::global()->bounded(50, 500)), stop))
            return cancelled();
    }
}

} // namespace

Result<Token> databricksCliToken(const Profile &profile, const QByteArray &refused, const std::stop_token &stop)
{
    const Result<Token> cached = askDatabricks(profile, {}, stop);
    if (!cached || cached->text != refused)
        return cached;
    const Result<Token> forced = askDatabricks(profile, {u"--force-refresh"_s}, stop);
    // CLI versions before 0.296 lack --force-refresh.
    return !forced && forced.error().message.contains(u"unknown flag") ? cached : forced;
}

Result<Token> azureCliToken(const Profile &profile, const QString &tenant, const std::stop_token &stop)
{
    const QStringList plain{u"account"_s,    u"get-access-token"_s,
                            u"--resource"_s, azureDatabricksResource.toString(),
                            u"--output"_s,   u"json"_s};
    const QString subscription = profile.value(u"azure_workspace_resource_id").section(u'/', 2, 2);
    Result<QJsonObject> answer = fail(Error::Kind::Unauthorized, {});
    const auto isRefused = [&] { return !answer && answer.error().kind == Error::Kind::Unauthorized; };
    // A user may have access to the workspace but not its subscription, and a managed identity rejects --tenant.
    if (!subscription.isEmpty())
        answer = ask(profile, u"az"_s, plain + QStringList{u"--subscription"_s, subscription}, stop);
    if (isRefused() && !tenant.isEmpty())
        answer = ask(profile, u"az"_s, plain + QStringList{u"--tenant"_s, tenant}, stop);
    if (isRefused() && (tenant.isEmpty() || answer.error().message.contains(u"managed identity", Qt::CaseInsensitive)))
        answer = ask(profile, u"az"_s, plain, stop);
    const QJsonObject json = TRY(answer);
    // `expiresOn` is local time without a zone, so newer versions add `expires_on`.
    const qint64 seconds = json[u"expires_on"].toVariant().toLongLong();
    return tokenOf(u"az"_s, json[u"accessToken"],
                   seconds > 0 ? QDateTime::fromSecsSinceEpoch(seconds)
                               : QDateTime::fromString(json[u"expiresOn"].toString(), Qt::ISODateWithMs));
}

} // namespace flowbench
