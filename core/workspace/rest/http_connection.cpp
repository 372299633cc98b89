#include "core/workspace/rest/http_connection.h"

#include <QPointer>
#include <QTcpSocket>
#include <QTimer>

#include <http_parser.h>

namespace flowbench {
namespace {

using namespace std::chrono_literals;

constexpr qint64 readBufferBytes = 1 << 20;
/// A client that is still sending would get a reset, and not the refusal, if the socket closed at once.
constexpr auto lingerTime = 10s;

class Connection : public QObject {
public:
    Connection(QTcpSocket &socket, HttpServer::Gate gate, HttpServer::Handler handler)
        : QObject(&socket), m_socket(socket), m_gate(std::move(gate)), m_handler(std::move(handler))
    {
        http_parser_init(&m_parser, HTTP_REQUEST);
        m_parser.data = this;
        socket.setSocketOption(QAbstractSocket::LowDelayOption, 1);
        socket.setReadBufferSize(readBufferBytes);
        connect(&socket, &QTcpSocket::readyRead, this, &Connection::read);
        connect(&socket, &QTcpSocket::disconnected, &socket, &QObject::deleteLater);
    }

private:
    enum class Phase { Reading, Answering, Discarding };

    template <void (Connection::*take)(const QByteArray &)>
    static int onData(http_parser *parser, const char *data, size_t size)
    {
        (static_cast<Connection *>(parser->data)->*take)(QByteArray(data, static_cast<qsizetype>(size)));
        return 0;
    }

    template <void (Connection::*note)()>
    static int onEvent(http_parser *parser)
    {
        (static_cast<Connection *>(parser->data)->*note)();
        return 0;
    }

    void read()
    {
        static const http_parser_settings settings{.on_url = onData<&Connection::takeTarget>,
                                                   .on_header_field = onData<&Connection::takeHeaderName>,
                                                   .on_header_value = onData<&Connection::takeHeaderValue>,
                                                   .on_headers_complete = onEvent<&Connection::admit>,
                                                   .on_body = onData<&Connection::takeBody>,
                                                   .on_message_complete = onEvent<&Connection::complete>};
        while (m_phase == Phase::Reading && m_socket.bytesAvailable() > 0) {
            const QByteArray bytes = m_socket.peek(m_socket.bytesAvailable());
            m_socket.skip(static_cast<qint64>(http_parser_execute(&m_parser, &settings, bytes.data(), bytes.size())));
            if (m_phase == Phase::Answering)
                return handle();
            if (const auto fault = HTTP_PARSER_ERRNO(&m_parser); m_phase == Phase::Reading && fault != HPE_OK) {
                refuse(refusal(400, u"MALFORMED_REQUEST"_s,
                               u"This is no HTTP request: %1."_s.arg(QLatin1String(http_errno_description(fault)))));
            }
        }
        if (m_phase == Phase::Discarding)
            m_socket.skip(m_socket.bytesAvailable());
    }

    void takeTarget(const QByteArray &part) { m_target += part; }

    void takeHeaderName(const QByteArray &part)
    {
        if (std::exchange(m_headerHasValue, false))
            m_headerName.clear();
        m_headerName += part.toLower();
    }

    void takeHeaderValue(const QByteArray &part)
    {
        m_headerHasValue = true;
        m_request.headers[m_headerName] += part;
    }

    void admit()
    {
        m_request.method = http_method_str(static_cast<http_method>(m_parser.method));
        m_request.url = QUrl::fromEncoded(m_target);
        const HttpServer::Admission admission = m_gate(m_request);
        if (!admission)
            return refuse(admission.error());
        m_bodyLimit = *admission;
        if (m_request.headers.value("content-length").toULongLong() > static_cast<quint64>(m_bodyLimit))
            return refuseSize();
        if (m_request.headers.value("expect").toLower() == "100-continue")
            m_socket.write("HTTP/1.1 100 Continue\r\n\r\n");
    }

    void takeBody(const QByteArray &part)
    {
        m_request.body += part;
        if (m_request.body.size() > m_bodyLimit)
            refuseSize();
    }

    void complete()
    {
        if (m_phase != Phase::Reading)
            return;
        m_phase = Phase::Answering;
        m_staysOpen = http_should_keep_alive(&m_parser) != 0;
        http_parser_pause(&m_parser, 1);
    }

    void handle()
    {
        m_target.clear();
        m_handler(std::exchange(m_request, {}), [self = QPointer(this)](const HttpResponse &response) {
            if (self && self->m_phase == Phase::Answering)
                self->answer(response);
        });
    }

    void answer(const HttpResponse &response)
    {
        write(response);
        if (!m_staysOpen)
            return m_socket.disconnectFromHost();
        m_phase = Phase::Reading;
        http_parser_pause(&m_parser, 0);
        QMetaObject::invokeMethod(this, &Connection::read, Qt::QueuedConnection);
    }

    void refuseSize()
    {
        refuse(refusal(413, u"REQUEST_TOO_LARGE"_s, u"The body of this call may have %1 bytes."_s.arg(m_bodyLimit)));
    }

    void refuse(const HttpResponse &response)
    {
        m_phase = Phase::Discarding;
        m_staysOpen = false;
        m_request = {};
        if (HTTP_PARSER_ERRNO(&m_parser) == HPE_OK)
            http_parser_pause(&m_parser, 1);
        write(response);
        QTimer::singleShot(lingerTime, &m_socket, &QTcpSocket::disconnectFromHost);
    }

    void write(const HttpResponse &response)
    {
        HttpHeaders headers{{"Content-Type", response.type},
                            {"Content-Length", QByteArray::number(response.body.size())},
                            {"X-Content-Type-Options", "nosniff"},
                            {"Connection", m_staysOpen ? "keep-alive" : "close"}};
        headers.insert(response.headers);
        QByteArray head = "HTTP/1.1 " + QByteArray::number(response.status) + ' '
                          + http_status_str(static_cast<http_status>(response.status)) + "\r\n";
        for (const auto &[name, value] : headers.asKeyValueRange())
            head += name + ": " + value.simplified() + "\r\n";
        m_socket.write(head + "\r\n" + (m_parser.method == HTTP_HEAD ? QByteArray() : response.body));
        m_socket.flush();
    }

    QTcpSocket &m_socket;
    HttpServer::Gate m_gate;
    HttpServer::Handler m_handler;
    http_parser m_parser{};
    Phase m_phase = Phase::Reading;
    HttpRequest m_request;
    QByteArray m_target;
    QByteArray m_headerName;
    qint64 m_bodyLimit = 0;
    bool m_headerHasValue = false;
    bool m_staysOpen = false;
};

} // namespace

void serveConnection(QTcpSocket &socket, const HttpServer::Gate &gate, const HttpServer::Handler &handler)
{
    new Connection(socket, gate, handler);
}

} // namespace flowbench
