#pragma once

#include "core/common/base/process.h"

#include <QJsonObject>

namespace flowbench {

/// A child process that reads and writes one JSON object per line, and exits when its input is closed.
class JsonLinesProcess : public QObject {
    Q_OBJECT

public:
    explicit JsonLinesProcess(const Command &command);
    ~JsonLinesProcess() override;

    void send(const QJsonObject &message);
    [[nodiscard]] qint64 processId() const { return m_leader; }

    /// Returns the exit code, or the negated number of the signal that ended the process. Valid once it has ended.
    [[nodiscard]] int exitCode() const
    {
        return m_process.exitStatus() == QProcess::CrashExit ? -m_process.exitCode() : m_process.exitCode();
    }

signals:
    void received(const QJsonObject &message);
    /// The argument is the end of the process's stderr, or the reason why it could not start.
    void ended(const QString &stderrTail);

private:
    QProcess m_process;
    qint64 m_leader = 0;
    QByteArray m_errors;
};

} // namespace flowbench
