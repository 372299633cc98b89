#include "ui/debug/dap_connection.h"

#include "core/common/base/json.h"

#include <QTcpSocket>

namespace flowbench::ui {

DapConnection::DapConnection(QTcpSocket *socket, QObject *parent) : QObject(parent), m_socket(socket)
{
    socket->setParent(this);
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    connect(socket, &QTcpSocket::readyRead, this, &DapConnection::read);
    connect(socket, &QTcpSocket::disconnected, this, &DapConnection::closed, Qt::QueuedConnection);
    connect(this, &DapConnection::closed, this, &QObject::deleteLater);
}

void DapConnection::request(const QString &command, const QJsonObject &arguments, const Reply &reply)
{
    const QByteArray body = compactJson(QJsonObject{
        {u"seq"_s, ++m_sequence}, {u"type"_s, u"request"_s}, {u"command"_s, command}, {u"arguments"_s, arguments}});
    m_replies.insert(m_sequence, reply);
    m_socket->write("Content-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" + body);
}

void DapConnection::read()
{
    while (m_isInBody ? m_socket->bytesAvailable() >= m_bodyBytes : m_socket->canReadLine()) {
        if (std::exchange(m_isInBody, false)) {
            handle(parseJson(m_socket->read(m_bodyBytes)).value_or(QJsonValue()).toObject());
            continue;
        }
        const QByteArray line = m_socket->readLine().trimmed();
        if (line.startsWith("Content-Length:"))
            m_bodyBytes = line.split(':').last().toLongLong();
        m_isInBody = line.isEmpty();
    }
}

void DapConnection::handle(const QJsonObject &message)
{
    const QJsonObject body = message[u"body"].toObject();
    if (message[u"type"] == u"event"_s)
        emit eventReceived(message[u"event"].toString(), body);
    else if (const Reply reply = m_replies.take(message[u"request_seq"].toInt()))
        reply(message[u"success"].toBool() ? Result<QJsonObject>(body) : badInput(message[u"message"].toString()));
}

} // namespace flowbench::ui
