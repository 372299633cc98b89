#include "support/test_home.h"

#include <QFile>
#include <QProcess>

namespace flowbench::test {
namespace {

/// The first run on a machine installs Spark.
constexpr int runLimitMs = 900'000;

} // namespace

TestHome::TestHome()
{
    qputenv("FLOWBENCH_HOME", QFile::encodeName(m_folder.path()));
}

TestHome::~TestHome()
{
    const auto [exitCode, output] = runFlowbench({"stop"});
    if (exitCode != 0)
        qWarning("flowbench stop: %s", qPrintable(output));
}

std::pair<int, QString> runFlowbench(const QStringList &arguments, const QString &folder)
{
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setWorkingDirectory(folder);
    process.start(FLOWBENCH_BIN_DIR "/flowbench", arguments);
    const bool ended = process.waitForFinished(runLimitMs) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, QString::fromUtf8(process.readAll())};
}

} // namespace flowbench::test
