#include "core/run/client/lineage_sender.h"

#include "core/common/base/background.h"
#include "core/common/base/files.h"
#include "core/common/base/settings.h"
#include "core/run/client/rest_client.h"

#include <QEventLoop>
#include <QFile>
#include <QFileInfo>
#include <QHostAddress>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>

namespace flowbench {

namespace {

using namespace std::chrono_literals;

constexpr int timeoutMs = 5000;
constexpr int retries = 5;

bool isOnThisMachine(const QUrl &url)
{
    return url.host() == u"localhost" || QHostAddress(url.host()).isLoopback();
}

QString shown(const QUrl &url)
{
    return url.toString(QUrl::RemoveUserInfo | QUrl::RemoveQuery);
}

/// Posts one event, with retries. Returns the reason for a failure, or an empty string on success.
QString post(QNetworkAccessManager &network, const QNetworkRequest &request, const QByteArray &event,
             const std::stop_token &stop)
{
    for (int attempt = 0;; ++attempt) {
        const std::unique_ptr<QNetworkReply> reply(network.post(request, event));
        QEventLoop loop;
        QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
        const std::stop_callback onStop(stop,
                                        [&loop] { QMetaObject::invokeMethod(&loop, "quit", Qt::QueuedConnection); });
        loop.exec();
        const int status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
        if (status / 100 == 2)
            return {};
        if (!reply->isFinished() || reply->error() == QNetworkReply::OperationCanceledError)
            return Tr::tr("It did not answer in time.");
        const bool mayMend = status == 0 || status == 429 || status >= 500;
        if (!mayMend || attempt == retries || !sleepFor(25ms * (1 << attempt), stop))
            return status == 0 ? reply->errorString() + u'.' : Tr::tr("It answered with status %1.").arg(status);
    }
}

Result<> append(const QString &path, const QByteArray &lines)
{
    // A single write keeps concurrent runs from interleaving their lines.
    QFile file(path);
    TRY(makeFolder(QFileInfo(path).absolutePath()));
    if (!file.open(QIODevice::Append | QIODevice::Unbuffered) || file.write(lines) != lines.size())
        return fail(Error::Kind::Io, file.errorString());
    return {};
}

} // namespace

LineageTargets LineageTargets::read(const QStringList &named)
{
    if (qEnvironmentVariable("OPENLINEAGE_DISABLED").toLower() == u"true")
        return {};
    LineageTargets targets{setting(u"lineage/file"_s, {}).toString(), setting(u"lineage/url"_s, {}).toUrl(),
                           qgetenv("OPENLINEAGE_API_KEY")};
    for (const QString &target : named) {
        if (target.contains(u"://"))
            targets.url = QUrl(target);
        else
            targets.file = target;
    }
    // OPENLINEAGE_URL may point at the server for real jobs, so it is used implicitly only if it is on this machine.
    if (const QUrl found(qEnvironmentVariable("OPENLINEAGE_URL")); targets.url.isEmpty() && isOnThisMachine(found))
        targets.url = found;
    else if (targets.url.isEmpty() && !found.isEmpty())
        targets.warnings.append(
            Tr::tr(
                "No lineage was sent to %1: OPENLINEAGE_URL alone does not leave this machine. Name it with --lineage.")
                .arg(shown(found)));
    if (!targets.url.isEmpty()) {
        QStringList steps =
            (targets.url.path() + u'/' + qEnvironmentVariable("OPENLINEAGE_ENDPOINT", u"api/v1/lineage"_s))
                .split(u'/', Qt::SkipEmptyParts);
        const QString path = u'/' + steps.join(u'/');
        targets.url.setPath(QString(path).replace(u"/api/v1/lineage/api/v1/lineage"_s, u"/api/v1/lineage"_s));
    }
    return targets;
}

LineageSender::LineageSender(LineageTargets targets) : m_targets(std::move(targets))
{
    if (m_targets.url.isEmpty())
        return;
    m_poster = std::make_unique<BackgroundWork>(nullptr, [this](const std::stop_token &stop) { postAll(stop); });
    m_poster->start();
}

LineageSender::~LineageSender() = default;

void LineageSender::send(const QJsonArray &events)
{
    if (events.isEmpty() || !isOn())
        return;
    const QByteArrayList lines = readList(events, compactJson);
    if (const Result<> written =
            m_targets.file.isEmpty() ? Result<>() : append(m_targets.file, lines.join('\n') + '\n');
        !written)
        m_targets.warnings.append(Tr::tr("Lineage was not written to %1: %2")
                                      .arg(std::exchange(m_targets.file, {}), written.error().message));
    const std::scoped_lock guard(m_lock);
    m_waiting += m_poster ? lines : QByteArrayList();
    m_changed.notify_one();
}

void LineageSender::postAll(const std::stop_token &stop)
{
    QNetworkAccessManager network;
    network.setTransferTimeout(timeoutMs);
    network.setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
    if (isOnThisMachine(m_targets.url))
        network.setProxy(QNetworkProxy::NoProxy);
    QNetworkRequest request(m_targets.url);
    request.setHeader(QNetworkRequest::ContentTypeHeader, u"application/json"_s);
    if (!m_targets.key.isEmpty())
        request.setRawHeader("Authorization", "Bearer " + m_targets.key.simplified());

    std::unique_lock guard(m_lock);
    while (m_postFault.isEmpty() && m_changed.wait(guard, stop, [this] { return m_isClosed || !m_waiting.isEmpty(); })
           && !m_waiting.isEmpty()) {
        const QByteArray event = m_waiting.first();
        guard.unlock();
        m_postFault = post(network, request, event, stop);
        guard.lock();
        if (m_postFault.isEmpty())
            m_waiting.removeFirst();
    }
}

QStringList LineageSender::finish(const std::stop_token &stop)
{
    if (m_poster) {
        {
            const std::scoped_lock guard(m_lock);
            m_isClosed = true;
            m_changed.notify_one();
        }
        // Even after a stop request, allow a moment to send the cancelled run's final events.
        constexpr auto lastChance = 1s;
        while (!m_poster->wait(QDeadlineTimer(lastChance))) {
            if (stop.stop_requested())
                m_poster->requestStop();
        }
    }
    if (!m_waiting.isEmpty())
        m_targets.warnings.append(Tr::tr("Lineage events that %1 did not get: %2. %3")
                                      .arg(shown(m_targets.url), QString::number(m_waiting.size()), m_postFault));
    return m_targets.warnings;
}

} // namespace flowbench
