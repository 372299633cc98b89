#include "ui/debug/debugger.h"

#include "core/common/base/platform.h"

#include <QNetworkProxy>
#include <QTcpSocket>

namespace flowbench::ui {

Debugger::Debugger()
{
    m_server.setProxy(QNetworkProxy::NoProxy);
    connect(&m_server, &QTcpServer::newConnection, this, [this] {
        while (QTcpSocket *socket = m_server.nextPendingConnection()) {
            if (platform::isOwnConnection(socket->peerPort(), socket->localPort()))
                attach(new DapConnection(socket, this));
            else
                socket->deleteLater();
        }
    });
}

Result<Debugging> Debugger::prepare(const QStringList &tasks)
{
    if (!hasBreakpoints() && !m_stopsOnErrors)
        return Debugging();
    if (!m_server.isListening() && !m_server.listen(QHostAddress::LocalHost))
        return fail(Error::Kind::Network, tr("The debugger cannot listen: %1").arg(m_server.errorString()));
    return Debugging{tasks, m_server.serverPort(), true};
}

void Debugger::attach(DapConnection *connection)
{
    connect(connection, &DapConnection::closed, this, [this, connection] { dropStops(connection); });
    connect(connection, &DapConnection::eventReceived, this,
            [this, connection](const QString &event, const QJsonObject &body) {
                if (event == u"stopped")
                    addStop(connection, body);
            });
    // debugpy takes requests in order, so none has to wait for an answer.
    connection->request(u"initialize"_s, {{u"adapterID"_s, u"debugpy"_s}, {u"clientID"_s, u"flowbench"_s}});
    connection->request(u"attach"_s,
                        {{u"justMyCode"_s, true}, {u"variablePresentation"_s, QJsonObject{{u"all"_s, u"hide"_s}}}});
    for (const QString &path : m_breakpoints.keys())
        sendBreakpoints(*connection, path);
    sendErrorFilter(*connection);
    connection->request(u"configurationDone"_s);
}

void Debugger::sendBreakpoints(DapConnection &connection, const QString &path) const
{
    const QJsonArray lines =
        arrayOf(breakpointsIn(path).values(), [](int line) { return QJsonObject{{u"line"_s, line}}; });
    connection.request(u"setBreakpoints"_s, {{u"source"_s, QJsonObject{{u"path"_s, path}}}, {u"breakpoints"_s, lines}});
}

void Debugger::sendErrorFilter(DapConnection &connection) const
{
    connection.request(u"setExceptionBreakpoints"_s,
                       {{u"filters"_s, m_stopsOnErrors ? QJsonArray{u"uncaught"_s} : QJsonArray()}});
}

void Debugger::toggleBreakpoint(const QString &path, int line)
{
    if (!m_breakpoints[path].remove(line))
        m_breakpoints[path].insert(line);
    if (m_breakpoints[path].isEmpty())
        m_breakpoints.remove(path);
    for (DapConnection *connection : findChildren<DapConnection *>())
        sendBreakpoints(*connection, path);
    emit breakpointsChanged();
}

void Debugger::clearBreakpoints()
{
    while (hasBreakpoints())
        toggleBreakpoint(QString(m_breakpoints.firstKey()), *m_breakpoints.first().cbegin());
}

void Debugger::setStopsOnErrors(bool stops)
{
    m_stopsOnErrors = stops;
    for (DapConnection *connection : findChildren<DapConnection *>())
        sendErrorFilter(*connection);
}

void Debugger::addStop(DapConnection *connection, const QJsonObject &event)
{
    auto found = std::make_shared<Stop>(Stop{connection, event[u"threadId"].toInt()});
    if (event[u"reason"] == u"exception"_s)
        found->error = event[u"text"].toString() + u": "_s + event[u"description"].toString();
    // The Python runtime names the task's main thread after the task's key.
    connection->request(u"threads"_s, {}, [this, found](const Result<QJsonObject> &threads) {
        found->task = threads.value_or(QJsonObject()).value(u"threads")[0][u"name"].toString();
        found->connection->request(
            u"stackTrace"_s, {{u"threadId"_s, found->thread}}, [this, found](const Result<QJsonObject> &stack) {
                found->frames =
                    readList(stack.value_or(QJsonObject()).value(u"stackFrames"), [](const QJsonValue &frame) {
                        return Frame{frame[u"id"].toInt(), frame[u"name"].toString(),
                                     frame[u"source"][u"path"].toString(), frame[u"line"].toInt()};
                    });
                m_stops.append(*found);
                emit stopChanged();
            });
    });
}

void Debugger::dropStops(const DapConnection *connection)
{
    m_turn += stop() && stop()->connection == connection ? 1 : 0;
    if (m_stops.removeIf([&](const Stop &stopped) { return stopped.connection == connection; }) > 0)
        emit stopChanged();
}

bool Debugger::isStoppedIn(const QString &task) const
{
    return std::ranges::any_of(m_stops, [&](const Stop &stopped) { return stopped.task == task; });
}

void Debugger::chooseFrame(qsizetype index)
{
    if (!stop())
        return;
    ++m_turn;
    m_stops.first().chosen = index;
    emit stopChanged();
}

void Debugger::resume(const QString &command)
{
    if (!stop())
        return;
    stop()->connection->request(command, {{u"threadId"_s, stop()->thread}});
    dropStops(stop()->connection);
}

void Debugger::ask(const QString &command, QJsonObject arguments, const DapConnection::Reply &reply)
{
    if (!stop())
        return;
    arguments.insert(u"frameId", stop()->frame().id);
    stop()->connection->request(command, arguments, [this, reply, turn = m_turn](const Result<QJsonObject> &body) {
        if (turn == m_turn)
            reply(body);
    });
}

} // namespace flowbench::ui
