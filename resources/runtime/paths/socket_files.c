// Maps the paths of Unix sockets, such as those of `multiprocessing` in /tmp, like any other file's.

#define _GNU_SOURCE
#include "socket_files.h"

#include "mapping.h"
#include "next.h"

#include <errno.h>
#include <fcntl.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/un.h>
#include <unistd.h>

/// The last mapped address. A server calls getsockname right after bind, and must get the unmapped path back.
static _Thread_local struct {
    int socket;
    struct sockaddr_un real, seen;
} lastBound;

int callWithRealFile(AddressCall *call, int socket, const struct sockaddr *address, socklen_t size)
{
    const size_t start = offsetof(struct sockaddr_un, sun_path);
    struct sockaddr_un real = {.sun_family = AF_UNIX};
    char seen[sizeof real.sun_path + 1] = "";
    if (address && address->sa_family == AF_UNIX && size > start && size <= sizeof real)
        memcpy(seen, (const char *)address + start, size - start);
    char folder[mappedSize];
    if (mapped(AT_FDCWD, seen, folder) != folder)
        return call(socket, address, size);
    // The real path may be too long for sun_path, so the address refers to the open folder through /proc/self/fd.
    char *name = strrchr(folder, '/');
    *name++ = '\0';
    const int opened = open(folder, O_PATH | O_CLOEXEC);
    if (opened < 0)
        return -1;
    int result = -1;
    errno = ENAMETOOLONG;
    if (snprintf(real.sun_path, sizeof real.sun_path, "/proc/self/fd/%d/%s", opened, name) < (int)sizeof real.sun_path)
        result = call(socket, &real, sizeof real);
    const int error = errno;
    lastBound.socket = socket;
    lastBound.real = lastBound.seen = real;
    memcpy(lastBound.seen.sun_path, seen, sizeof real.sun_path - 1);
    close(opened);
    errno = error;
    return result;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's own names are reserved ones.
int bind(int socket, __CONST_SOCKADDR_ARG own, socklen_t size)
{
    NEXT(bind);
    return callWithRealFile(next, socket, own.__sockaddr__, size);
}

int getsockname(int socket, __SOCKADDR_ARG own, socklen_t *size)
{
    NEXT(getsockname);
    const socklen_t room = size ? *size : 0;
    const int result = next(socket, own, size);
    if (result == 0 && room >= sizeof lastBound.seen
        && strncmp(own.__sockaddr_un__->sun_path, lastBound.real.sun_path, sizeof lastBound.real.sun_path) == 0
        && own.__sockaddr__->sa_family == AF_UNIX && *lastBound.real.sun_path && socket == lastBound.socket) {
        *own.__sockaddr_un__ = lastBound.seen;
        *size = SUN_LEN(&lastBound.seen);
    }
    return result;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
