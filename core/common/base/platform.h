#pragma once

#include <QProcessEnvironment>
#include <QStringList>

#include <stop_token>

class QFile;
struct stat;

/// What the operating system does and Qt does not. `platform_posix.cpp` has what all systems share, and CMake picks
/// the file with the rest.
namespace flowbench::platform {

[[nodiscard]] bool readsFromTerminal();
[[nodiscard]] bool hasDisplay();
/// The program that shows an address in the user's browser.
[[nodiscard]] QString browserOpener();

/// From the first call on, Ctrl+C, SIGTERM and a closed terminal request a stop instead of ending the program.
[[nodiscard]] std::stop_token interruptToken();
/// Returns only when the program cannot be started.
void becomeProgram(const QString &program, const QStringList &arguments);
/// All but the standard three.
void closeInheritedFiles();
[[nodiscard]] bool askToEnd(qint64 process);
/// Makes the process lead a process group of its own, which the terminal's Ctrl+C does not reach.
void startInOwnGroup(QProcess &process);
void killProcessGroup(qint64 leader);
/// As startInOwnGroup(), but it is asked to end if this thread does, as when this program is killed.
void tieToThisThread(QProcess &process);
/// That one's part in the new child.
void endWithParent();
/// Whether the other end of a loopback connection to `ownPort` belongs to this user.
[[nodiscard]] bool isOwnConnection(int peerPort, int ownPort);

/// Makes a write to a closed pipe fail, rather than end the program.
void surviveClosedPipes();

/// 0 when it is not known.
[[nodiscard]] qint64 residentBytes(qint64 process);
/// Makes programs load that module of Flowbench's library folder before all others.
void preload(QProcessEnvironment &environment, const QString &module);

/// The lock lasts until the file is closed, or its process is killed.
[[nodiscard]] bool lockFile(QFile &file, bool waits);
/// Waits while another holds the lock of lockFile().
void lockFileShared(QFile &file);
[[nodiscard]] bool syncFile(QFile &file);
/// Makes the names in it last through a power cut.
void syncFolder(const QString &path);

struct FileTimes {
    qint64 modifiedNs = 0;
    qint64 changedNs = 0;
};
[[nodiscard]] FileTimes timesOf(const struct stat &info);

} // namespace flowbench::platform
