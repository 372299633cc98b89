#pragma once

#include "core/common/base/result.h"

#include <QHash>
#include <QJsonObject>
#include <QObject>

#include <functional>

class QTcpSocket;

namespace flowbench::ui {

/// A Debug Adapter Protocol client for one task's debugpy. It deletes itself when the socket disconnects.
class DapConnection : public QObject {
    Q_OBJECT

public:
    using Reply = std::function<void(const Result<QJsonObject> &body)>;

    /// Takes ownership of the socket.
    DapConnection(QTcpSocket *socket, QObject *parent);

    void request(const QString &command, const QJsonObject &arguments = {}, const Reply &reply = {});

signals:
    void eventReceived(const QString &event, const QJsonObject &body);
    void closed();

private:
    void read();
    void handle(const QJsonObject &message);

    QTcpSocket *m_socket;
    qint64 m_bodyBytes = 0;
    bool m_isInBody = false;
    int m_sequence = 0;
    QHash<int, Reply> m_replies;
};

} // namespace flowbench::ui
