#include "core/common/base/platform.h"

#include <QFile>

#include <array>
#include <csignal>
#include <fcntl.h>
#include <sys/file.h>
#include <thread>
#include <unistd.h>
#include <vector>

namespace flowbench::platform {
namespace {

std::array<int, 2> signalPipe;

std::stop_token listenForSignals()
{
    std::stop_source source;
    if (::pipe(signalPipe.data()) != 0)
        return {};
    for (const int end : signalPipe)
        ::fcntl(end, F_SETFD, FD_CLOEXEC);
    // Stop callbacks are not safe inside a signal handler, so a thread runs them.
    std::thread([source]() mutable {
        for (char byte = 0; ::read(signalPipe[0], &byte, 1) != 1;) {
        }
        source.request_stop();
    }).detach();
    for (const int number : {SIGINT, SIGTERM, SIGHUP})
        std::signal(number, [](int) { std::ignore = ::write(signalPipe[1], "", 1); });
    ignoreSigpipe(); // Otherwise piping into `head` would kill the program before it has cleaned up.
    return source.get_token();
}

} // namespace

void tieToThisThread(QProcess &process)
{
    process.setChildProcessModifier([] {
        ::setsid();
        endWithParent();
    });
}

bool readsFromTerminal()
{
    return ::isatty(STDIN_FILENO) != 0;
}

std::stop_token interruptToken()
{
    static const std::stop_token token = listenForSignals();
    return token;
}

void execProgram(const QString &program, const QStringList &arguments)
{
    QByteArrayList words{QFile::encodeName(program)};
    for (const QString &argument : arguments)
        words.append(QFile::encodeName(argument));
    std::vector<char *> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](QByteArray &word) { return word.data(); });
    ::execv(pointers.front(), pointers.data());
}

bool terminateProcess(qint64 process)
{
    return process > 0 && ::kill(static_cast<pid_t>(process), SIGTERM) == 0;
}

bool lockFile(QFile &file, bool waits)
{
    return ::flock(file.handle(), waits ? LOCK_EX : LOCK_EX | LOCK_NB) == 0;
}

void lockFileShared(QFile &file)
{
    ::flock(file.handle(), LOCK_SH);
}

void ignoreSigpipe()
{
    std::signal(SIGPIPE, SIG_IGN);
}

bool syncFile(QFile &file)
{
    return ::fsync(file.handle()) == 0;
}

void syncFolder(const QString &path)
{
    if (const int folder = ::open(QFile::encodeName(path).constData(), O_RDONLY | O_CLOEXEC); folder >= 0) {
        ::fsync(folder);
        ::close(folder);
    }
}

void startInOwnGroup(QProcess &process)
{
    process.setChildProcessModifier([] { ::setsid(); });
}

void killProcessGroup(qint64 leader)
{
    if (leader > 0)
        ::kill(-static_cast<pid_t>(leader), SIGKILL);
}

} // namespace flowbench::platform
