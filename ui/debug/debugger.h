#pragma once

#include "core/run/runner/runner.h"
#include "ui/debug/dap_connection.h"

#include <QSet>
#include <QTcpServer>

namespace flowbench::ui {

/// Holds the breakpoints and the stopped tasks. Each debugged task connects to its server on loopback.
class Debugger : public QObject {
    Q_OBJECT

public:
    struct Frame {
        int id = 0;
        QString name;
        QString path; ///< Absolute.
        int line = 0;
    };
    struct Stop {
        DapConnection *connection = nullptr;
        int thread = 0;
        QString task;
        QString error;       ///< Set if the task stopped on an exception.
        QList<Frame> frames; ///< The innermost first.
        qsizetype chosen = 0;

        [[nodiscard]] Frame frame() const { return frames.value(chosen); }
    };

    Debugger();

    /// Returns the debug settings for a run of these tasks. They are empty without breakpoints or stopping on errors.
    [[nodiscard]] Result<Debugging> prepare(const QStringList &tasks);

    [[nodiscard]] QSet<int> breakpointsIn(const QString &path) const { return m_breakpoints.value(path); }
    [[nodiscard]] bool hasBreakpoints() const { return !m_breakpoints.isEmpty(); }
    void toggleBreakpoint(const QString &path, int line);
    void clearBreakpoints();
    void setStopsOnErrors(bool stops);

    /// Returns the stop that is shown, or null. The stops of parallel tasks queue behind it.
    [[nodiscard]] const Stop *stop() const { return m_stops.isEmpty() ? nullptr : &m_stops.first(); }
    [[nodiscard]] bool isStoppedIn(const QString &task) const;
    void chooseFrame(qsizetype index);
    /// `command` is `continue`, `next`, `stepIn` or `stepOut`.
    void resume(const QString &command);
    /// Sends a request about the chosen frame. The reply is dropped if the task resumes or another frame is chosen.
    void ask(const QString &command, QJsonObject arguments, const DapConnection::Reply &reply);

signals:
    void breakpointsChanged();
    void stopChanged();

private:
    void attach(DapConnection *connection);
    void sendBreakpoints(DapConnection &connection, const QString &path) const;
    void sendErrorFilter(DapConnection &connection) const;
    void addStop(DapConnection *connection, const QJsonObject &event);
    void dropStops(const DapConnection *connection);

    QTcpServer m_server;
    QMap<QString, QSet<int>> m_breakpoints;
    bool m_stopsOnErrors = false;
    QList<Stop> m_stops;
    int m_turn = 0;
};

} // namespace flowbench::ui
