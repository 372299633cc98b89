#include "core/workspace/compute/json_lines.h"

#include "core/common/base/json.h"
#include "core/common/base/platform.h"

#include <QJsonDocument>

namespace flowbench {
namespace {

constexpr qsizetype keptErrorBytes = 4000;
constexpr int graceMs = 3000;

} // namespace

JsonLinesProcess::JsonLinesProcess(const Command &command)
{
    connect(&m_process, &QProcess::readyReadStandardOutput, this, [this] {
        while (m_process.canReadLine())
            emit received(QJsonDocument::fromJson(m_process.readLine()).object());
    });
    connect(&m_process, &QProcess::readyReadStandardError, this,
            [this] { m_errors = (m_errors + m_process.readAllStandardError()).right(keptErrorBytes); });
    connect(&m_process, &QProcess::finished, this, [this] {
        platform::killProcessGroup(std::exchange(m_leader, 0));
        emit ended(QString::fromUtf8(m_errors).trimmed());
    });
    const auto reportFailedStart = [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            emit ended(m_process.errorString());
    };
    connect(&m_process, &QProcess::errorOccurred, this, reportFailedStart, Qt::QueuedConnection);
    m_process.setWorkingDirectory(command.workingFolder);
    m_process.setProcessEnvironment(command.environment);
    platform::startInOwnGroup(m_process);
    m_process.start(command.program, command.arguments);
    m_leader = m_process.processId();
}

JsonLinesProcess::~JsonLinesProcess()
{
    m_process.disconnect(this);
    m_process.closeWriteChannel();
    m_process.waitForFinished(graceMs);
    platform::killProcessGroup(m_leader);
    m_process.waitForFinished(graceMs);
}

void JsonLinesProcess::send(const QJsonObject &message)
{
    m_process.write(compactJson(message) + '\n');
}

} // namespace flowbench
