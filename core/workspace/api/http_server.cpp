#include "core/workspace/api/http_server.h"

#include <QAbstractHttpServer>
#include <QHttpServerRequest>
#include <QHttpServerResponder>
#include <QPointer>
#include <QTcpServer>
#include <QTcpSocket>

namespace flowbench {
namespace {

HttpRequest readRequest(const QHttpServerRequest &request)
{
    using Method = QHttpServerRequest::Method;
    static const QMap<Method, QByteArray> names{
        {Method::Get, "GET"}, {Method::Post, "POST"}, {Method::Put, "PUT"}, {Method::Delete, "DELETE"}};
    return {names.value(request.method()), request.url(), request.value("authorization"), request.body()};
}

void write(QHttpServerResponder &responder, const HttpResponse &response)
{
    responder.write(response.body, response.type, static_cast<QHttpServerResponder::StatusCode>(response.status));
}

} // namespace

class HttpServer::Server : public QAbstractHttpServer {
public:
    explicit Server(Handler handler) : m_handler(std::move(handler)) {}

private:
#if QT_VERSION < QT_VERSION_CHECK(6, 8, 0)
    bool handleRequest(const QHttpServerRequest &request, QTcpSocket *socket) override
    {
        socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        auto responder = std::make_shared<QHttpServerResponder>(makeResponder(request, socket));
        // The responder does not keep its socket alive.
        m_handler(readRequest(request), [responder, open = QPointer(socket)](const HttpResponse &response) {
            if (open && open->state() == QAbstractSocket::ConnectedState) {
                write(*responder, response);
                open->flush();
            }
        });
        return true;
    }
    void missingHandler(const QHttpServerRequest &, QTcpSocket *) override {}
#else
    bool handleRequest(const QHttpServerRequest &request, QHttpServerResponder &given) override
    {
        auto responder = std::make_shared<QHttpServerResponder>(std::move(given));
        m_handler(readRequest(request), [responder](const HttpResponse &response) { write(*responder, response); });
        return true;
    }
    void missingHandler(const QHttpServerRequest &, QHttpServerResponder &) override {}
#endif

    Handler m_handler;
};

HttpServer::HttpServer(Handler handler) : m_server(std::make_unique<Server>(std::move(handler))) {}

HttpServer::~HttpServer() = default;

Result<QUrl> HttpServer::listen()
{
    auto *listener = new QTcpServer(m_server.get());
    if (!listener->listen(QHostAddress::LocalHost))
        return fail(Error::Kind::Network, Tr::tr("Cannot listen on loopback: %1").arg(listener->errorString()));
    m_server->bind(listener);
    return QUrl(u"http://127.0.0.1:%1"_s.arg(listener->serverPort()));
}

} // namespace flowbench
