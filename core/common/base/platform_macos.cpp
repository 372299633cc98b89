#include "core/common/base/installation.h"
#include "core/common/base/platform.h"
#include "core/common/base/text.h"

#include <libproc.h>
#include <sys/stat.h>
#include <unistd.h>

namespace flowbench::platform {

bool hasDisplay()
{
    return true;
}

QString browserOpener()
{
    return u"open"_s;
}

void closeInheritedFiles()
{
    for (int file = ::getdtablesize() - 1; file > STDERR_FILENO; --file)
        ::close(file);
}

void endWithParent()
{
    // macOS has no equivalent of Linux's PR_SET_PDEATHSIG.
}

bool isOwnConnection(int /*peerPort*/, int /*ownPort*/)
{
    return false; // Only tasks make such connections, and tasks run only on Linux.
}

qint64 residentBytes(qint64 process)
{
    proc_taskinfo info = {};
    return ::proc_pidinfo(int(process), PROC_PIDTASKINFO, 0, &info, sizeof info) > 0 ? qint64(info.pti_resident_size)
                                                                                     : 0;
}

void preload(QProcessEnvironment &environment, const QString &module)
{
    environment.insert(u"DYLD_INSERT_LIBRARIES"_s, u"%1/lib%2.so"_s.arg(libraryFolder(), module));
}

FileTimes timesOf(const struct stat &info)
{
    const auto ns = [](const timespec &time) { return time.tv_sec * qint64(1'000'000'000) + time.tv_nsec; };
    return {ns(info.st_mtimespec), ns(info.st_ctimespec)};
}

} // namespace flowbench::platform
