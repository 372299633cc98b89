#pragma once

#include "core/common/base/process.h"

#include <QJsonObject>

namespace flowbench {

/// A child process that takes and gives one JSON object a line, and ends when its input is closed.
class JsonLinesProcess : public QObject {
    Q_OBJECT

public:
    explicit JsonLinesProcess(const Command &command);
    ~JsonLinesProcess() override;

    void send(const QJsonObject &message);
    [[nodiscard]] qint64 processId() const { return m_leader; }

    /// Once it has ended: its exit code, or the negated number of the signal that ended it.
    [[nodiscard]] int exitCode() const
    {
        return m_process.exitStatus() == QProcess::CrashExit ? -m_process.exitCode() : m_process.exitCode();
    }

signals:
    void received(const QJsonObject &message);
    /// `lastWords` is the end of what it wrote to stderr.
    void ended(const QString &lastWords);

private:
    QProcess m_process;
    qint64 m_leader = 0;
    QByteArray m_errors;
};

} // namespace flowbench
