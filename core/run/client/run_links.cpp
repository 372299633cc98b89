#include "core/run/client/run_links.h"

#include <QRegularExpression>
#include <QUrlQuery>

namespace flowbench {
namespace {

bool isOn(const QUrl &page, const QUrl &host)
{
    const int usualPort = host.scheme() == u"https" ? 443 : 80;
    return page.scheme() == host.scheme() && page.host() == host.host() && page.port(usualPort) == host.port(usualPort)
           && page.userInfo().isEmpty();
}

} // namespace

QString runPageOn(const QUrl &host, const QString &given, qint64 jobId, qint64 runId)
{
    const QUrl page(given);
    if (isOn(page, host))
        return page.toString(QUrl::FullyEncoded);
    if (runId == 0)
        return {};
    QUrl own = host.adjusted(QUrl::RemoveUserInfo | QUrl::RemoveQuery);
    own.setPath(u"/"_s);
    if (const qint64 workspaceId = QUrlQuery(page).queryItemValue(u"o"_s).toLongLong(); workspaceId > 0)
        own.setQuery(u"o=%1"_s.arg(workspaceId));
    own.setFragment(u"job/%1/run/%2"_s.arg(jobId).arg(runId));
    return own.toString(QUrl::FullyEncoded);
}

Result<qint64> runIdIn(const QString &idOrUrl, const QUrl &host)
{
    static const QRegularExpression digits(uR"(\A\d+\z)"_s);
    static const QRegularExpression runStep(uR"((?:\A|/)runs?/(\d+)(?:[/?]|\z))"_s);
    QString id = idOrUrl.trimmed();
    if (!id.contains(digits)) {
        const QUrl page(id.contains(u"://") ? id : host.scheme() + u"://"_s + id);
        id = runStep.match(page.fragment()).captured(1);
        if (id.isEmpty())
            id = runStep.match(page.path()).captured(1);
        if (!id.isEmpty() && !isOn(page, host)) {
            const auto bare = QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment;
            return badInput(
                Tr::tr("That run is on %1, but the profile is for %2.")
                    .arg(page.toString(QUrl::FormattingOptions(bare)), host.toString(QUrl::FormattingOptions(bare))));
        }
    }
    if (const qint64 runId = id.toLongLong(); runId > 0)
        return runId;
    return badInput(Tr::tr("'%1' is neither a run's id nor the address of a run's page.").arg(idOrUrl.left(200)));
}

} // namespace flowbench
