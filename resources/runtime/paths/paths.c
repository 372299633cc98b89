// Preloaded into tasks and Spark's Python workers, this leads /Volumes, /Workspace and /dbfs into the sandbox that
// FLOWBENCH_SANDBOX_DATA and FLOWBENCH_SANDBOX_WORKSPACE name. It reads them at each call, since a task sets them
// after the fork from its warm interpreter.

// No header that declares the wrapped functions is included: those rename or inline them, depending on the C library.
#define _GNU_SOURCE
#include "next.h"

#include <errno.h>
#include <linux/fcntl.h>
#include <linux/limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/types.h>
#include <sys/uio.h>

char *getenv(const char *name);
int mkdir(const char *path, mode_t mode);
int access(const char *path, int mode);
long syscall(long number, ...);

/// Lets a process check that it has this library.
const bool flowbench_paths_loaded = true;

static const struct Root {
    const char *seen;
    const char *variable;
    const char *folder;
} roots[] = {
    {"/Volumes", "FLOWBENCH_SANDBOX_DATA", "/volumes"},
    {"/dbfs", "FLOWBENCH_SANDBOX_DATA", "/dbfs"},
    {"/databricks-datasets", "FLOWBENCH_SANDBOX_DATA", "/dbfs/databricks-datasets"},
    {"/Workspace", "FLOWBENCH_SANDBOX_WORKSPACE", ""},
};
enum { rootCount = sizeof roots / sizeof *roots, volumeDepth = 3 };

/// What follows the folder `prefix` in `path`; NULL when the path is elsewhere.
static const char *below(const char *path, const char *prefix)
{
    const size_t length = strlen(prefix);
    return strncmp(path, prefix, length) == 0 && (path[length] == '/' || !path[length]) ? path + length : NULL;
}

/// Creates the root's own folder and, for /Volumes, the catalog, schema and volume that `path` goes on to name.
/// Under FLOWBENCH_STRICT it creates no volume, and says whether that one is there.
static bool springIntoBeing(char *path, size_t rootLength, int depth)
{
    char *ends[volumeDepth + 1] = {path + rootLength};
    int found = 0;
    while (found < depth) {
        char *name = ends[found] + strspn(ends[found], "/");
        if (!*name || *name == '.')
            break;
        ends[++found] = name + strcspn(name, "/");
    }
    const int error = errno;
    bool isThere = true;
    for (int step = 0; step <= (found == depth ? depth : 0); ++step) {
        const char kept = *ends[step];
        *ends[step] = '\0';
        if (step > 0 && getenv("FLOWBENCH_STRICT"))
            isThere = access(path, 0) == 0;
        else
            mkdir(path, 0777);
        *ends[step] = kept;
    }
    errno = error;
    return isThere;
}

/// The real path behind `path`. `buffer` has room for two paths, so the system refuses one that grew too long.
static const char *mapped(const char *path, char *buffer)
{
    if (!path || path[0] != '/')
        return path;
    const char *start = path + strspn(path, "/") - 1;
    for (const struct Root *root = roots; root < roots + rootCount; ++root) {
        const char *rest = below(start, root->seen);
        const char *base = rest ? getenv(root->variable) : NULL;
        if (!base || strlen(base) + strlen(root->folder) >= PATH_MAX || strlen(rest) >= PATH_MAX || below(path, base))
            continue;
        char *end = stpcpy(stpcpy(buffer, base), root->folder);
        strcpy(end, rest);
        if (*root->folder && !springIntoBeing(buffer, (size_t)(end - buffer), root == roots ? volumeDepth : 0))
            return "/proc/no/such/volume"; // Where nothing is, and nothing can be made.
        return buffer;
    }
    return path;
}

/// Lists a file of the sandbox's data in the log that FLOWBENCH_TOUCH_LOG names, which tells a re-run whose work it is.
static void noteWrite(const char *real)
{
    const char *log = getenv("FLOWBENCH_TOUCH_LOG");
    const char *data = getenv("FLOWBENCH_SANDBOX_DATA");
    if (!log || !data || !real || !below(real, data))
        return;
    const int error = errno;
    const long file = syscall(SYS_openat, AT_FDCWD, log, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    if (file >= 0) {
        const struct iovec line[] = {{(void *)real, strlen(real)}, {"\n", 1}};
        syscall(SYS_writev, file, line, 2);
        syscall(SYS_close, file);
    }
    errno = error;
}

/// Turns a real path back, in place, into the one that the task knows.
static char *unmapped(char *path)
{
    for (const struct Root *root = roots; path && root < roots + rootCount; ++root) {
        const char *base = getenv(root->variable);
        const char *rest = base ? below(path, base) : NULL;
        rest = rest ? below(rest, root->folder) : NULL;
        const size_t length = strlen(root->seen);
        if (rest && (size_t)(rest - path) >= length) {
            memmove(path + length, rest, strlen(rest) + 1);
            return memcpy(path, root->seen, length);
        }
    }
    return path;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and lists, not expressions.
#define MAP(path)                                                                                                      \
    char path##Buffer[2 * PATH_MAX];                                                                                   \
    path = mapped(path, path##Buffer)

#define WRAP(type, name, parameters, arguments) WRAP_WRITE(type, name, parameters, arguments, false)

#define WRAP_WRITE(type, name, parameters, arguments, writes)                                                          \
    type name parameters                                                                                               \
    {                                                                                                                  \
        NEXT(name);                                                                                                    \
        MAP(path);                                                                                                     \
        if (writes)                                                                                                    \
            noteWrite(path);                                                                                           \
        return next arguments;                                                                                         \
    }

#define WRAP_TWO(name, parameters, arguments, moves)                                                                   \
    int name parameters                                                                                                \
    {                                                                                                                  \
        NEXT(name);                                                                                                    \
        MAP(path);                                                                                                     \
        MAP(other);                                                                                                    \
        noteWrite(moves ? path : NULL);                                                                                \
        noteWrite(other);                                                                                              \
        return next arguments;                                                                                         \
    }

#define WRAP_OPEN(name, parameters, arguments)                                                                         \
    int name parameters                                                                                                \
    {                                                                                                                  \
        NEXT(name);                                                                                                    \
        MAP(path);                                                                                                     \
        va_list rest;                                                                                                  \
        va_start(rest, flags);                                                                                         \
        const bool creates = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE;                                    \
        const mode_t mode = creates ? va_arg(rest, mode_t) : 0;                                                        \
        va_end(rest);                                                                                                  \
        if (flags & (O_WRONLY | O_RDWR | O_CREAT))                                                                     \
            noteWrite(path);                                                                                           \
        return next arguments;                                                                                         \
    }

/// The function fills the X's of its template, so they are copied back into the caller's.
#define WRAP_TEMPLATE(type, name, parameters, arguments, result)                                                       \
    type name parameters                                                                                               \
    {                                                                                                                  \
        NEXT(name);                                                                                                    \
        char buffer[2 * PATH_MAX];                                                                                     \
        char *real = (char *)mapped(path, buffer);                                                                     \
        type made = next arguments;                                                                                    \
        if (real != path)                                                                                              \
            strcpy(strrchr(path, '/'), strrchr(real, '/'));                                                            \
        return result;                                                                                                 \
    }
// NOLINTEND(bugprone-macro-parentheses)

typedef const char *Path;

// clang-format off
WRAP_OPEN(open, (Path path, int flags, ...), (path, flags, mode))
WRAP_OPEN(open64, (Path path, int flags, ...), (path, flags, mode))
WRAP_OPEN(openat, (int at, Path path, int flags, ...), (at, path, flags, mode))
WRAP_OPEN(openat64, (int at, Path path, int flags, ...), (at, path, flags, mode))
WRAP(int, __open_2, (Path path, int flags), (path, flags))
WRAP(int, __open64_2, (Path path, int flags), (path, flags))
WRAP(int, __openat_2, (int at, Path path, int flags), (at, path, flags))
WRAP(int, __openat64_2, (int at, Path path, int flags), (at, path, flags))
WRAP_WRITE(int, creat, (Path path, mode_t mode), (path, mode), true)
WRAP_WRITE(int, creat64, (Path path, mode_t mode), (path, mode), true)
WRAP_WRITE(void *, fopen, (Path path, Path mode), (path, mode), strpbrk(mode, "wa+"))
WRAP_WRITE(void *, fopen64, (Path path, Path mode), (path, mode), strpbrk(mode, "wa+"))
WRAP_WRITE(void *, freopen, (Path path, Path mode, void *file), (path, mode, file), strpbrk(mode, "wa+"))
WRAP_WRITE(void *, freopen64, (Path path, Path mode, void *file), (path, mode, file), strpbrk(mode, "wa+"))
WRAP(void *, opendir, (Path path), (path))
WRAP(int, scandir, (Path path, void *list, void *keep, void *order), (path, list, keep, order))
WRAP(int, scandir64, (Path path, void *list, void *keep, void *order), (path, list, keep, order))

WRAP(int, stat, (Path path, void *info), (path, info))
WRAP(int, stat64, (Path path, void *info), (path, info))
WRAP(int, lstat, (Path path, void *info), (path, info))
WRAP(int, lstat64, (Path path, void *info), (path, info))
WRAP(int, fstatat, (int at, Path path, void *info, int flags), (at, path, info, flags))
WRAP(int, fstatat64, (int at, Path path, void *info, int flags), (at, path, info, flags))
WRAP(int, statx, (int at, Path path, int flags, unsigned mask, void *info), (at, path, flags, mask, info))
// Wheels are built against a C library that had these in place of the above.
WRAP(int, __xstat, (int version, Path path, void *info), (version, path, info))
WRAP(int, __xstat64, (int version, Path path, void *info), (version, path, info))
WRAP(int, __lxstat, (int version, Path path, void *info), (version, path, info))
WRAP(int, __lxstat64, (int version, Path path, void *info), (version, path, info))
WRAP(int, __fxstatat, (int version, int at, Path path, void *info, int flags), (version, at, path, info, flags))
WRAP(int, __fxstatat64, (int version, int at, Path path, void *info, int flags), (version, at, path, info, flags))
WRAP(int, statfs, (Path path, void *info), (path, info))
WRAP(int, statfs64, (Path path, void *info), (path, info))
WRAP(int, statvfs, (Path path, void *info), (path, info))
WRAP(int, statvfs64, (Path path, void *info), (path, info))
WRAP(int, access, (Path path, int mode), (path, mode))
WRAP(int, eaccess, (Path path, int mode), (path, mode))
WRAP(int, euidaccess, (Path path, int mode), (path, mode))
WRAP(int, faccessat, (int at, Path path, int mode, int flags), (at, path, mode, flags))
WRAP(long, pathconf, (Path path, int name), (path, name))
WRAP(ssize_t, readlink, (Path path, char *target, size_t size), (path, target, size))
WRAP(ssize_t, readlinkat, (int at, Path path, char *target, size_t size), (at, path, target, size))
WRAP(ssize_t, listxattr, (Path path, char *list, size_t size), (path, list, size))
WRAP(ssize_t, llistxattr, (Path path, char *list, size_t size), (path, list, size))
WRAP(ssize_t, getxattr, (Path path, Path name, void *value, size_t size), (path, name, value, size))
WRAP(ssize_t, lgetxattr, (Path path, Path name, void *value, size_t size), (path, name, value, size))

WRAP(int, chdir, (Path path), (path))
WRAP(int, mkdir, (Path path, mode_t mode), (path, mode))
WRAP(int, mkdirat, (int at, Path path, mode_t mode), (at, path, mode))
WRAP(int, mkfifo, (Path path, mode_t mode), (path, mode))
WRAP(int, rmdir, (Path path), (path))
WRAP_WRITE(int, remove, (Path path), (path), true)
WRAP_WRITE(int, unlink, (Path path), (path), true)
WRAP_WRITE(int, unlinkat, (int at, Path path, int flags), (at, path, flags), true)
WRAP_WRITE(int, truncate, (Path path, off_t size), (path, size), true)
WRAP_WRITE(int, truncate64, (Path path, off64_t size), (path, size), true)
WRAP(int, chmod, (Path path, mode_t mode), (path, mode))
WRAP(int, lchmod, (Path path, mode_t mode), (path, mode))
WRAP(int, fchmodat, (int at, Path path, mode_t mode, int flags), (at, path, mode, flags))
WRAP(int, chown, (Path path, uid_t user, gid_t group), (path, user, group))
WRAP(int, lchown, (Path path, uid_t user, gid_t group), (path, user, group))
WRAP(int, fchownat, (int at, Path path, uid_t user, gid_t group, int flags), (at, path, user, group, flags))
WRAP(int, utime, (Path path, const void *times), (path, times))
WRAP(int, utimes, (Path path, const void *times), (path, times))
WRAP(int, lutimes, (Path path, const void *times), (path, times))
WRAP(int, utimensat, (int at, Path path, const void *times, int flags), (at, path, times, flags))
WRAP(int, setxattr, (Path path, Path name, const void *value, size_t size, int flags), (path, name, value, size, flags))
WRAP(int, lsetxattr, (Path path, Path name, const void *value, size_t size, int flags), (path, name, value, size, flags))
WRAP_TWO(rename, (Path path, Path other), (path, other), true)
WRAP_TWO(renameat, (int at, Path path, int to, Path other), (at, path, to, other), true)
WRAP_TWO(renameat2, (int at, Path path, int to, Path other, unsigned flags), (at, path, to, other, flags), true)
WRAP_TWO(link, (Path path, Path other), (path, other), false)
WRAP_TWO(linkat, (int at, Path path, int to, Path other, int flags), (at, path, to, other, flags), false)
WRAP_TWO(symlink, (Path path, Path other), (path, other), false)
WRAP_TWO(symlinkat, (Path path, int to, Path other), (path, to, other), false)
WRAP_TEMPLATE(int, mkstemp, (char *path), (real), made)
WRAP_TEMPLATE(int, mkstemp64, (char *path), (real), made)
WRAP_TEMPLATE(int, mkostemp, (char *path, int flags), (real, flags), made)
WRAP_TEMPLATE(int, mkostemp64, (char *path, int flags), (real, flags), made)
WRAP_TEMPLATE(char *, mkdtemp, (char *path), (real), made ? path : NULL)

WRAP(int, execv, (Path path, char *const arguments[]), (path, arguments))
WRAP(int, execvp, (Path path, char *const arguments[]), (path, arguments))
WRAP(int, execve, (Path path, char *const arguments[], char *const variables[]), (path, arguments, variables))
WRAP(int, posix_spawn,
     (pid_t *pid, Path path, const void *actions, const void *options, char *const arguments[], char *const variables[]),
     (pid, path, actions, options, arguments, variables))
// clang-format on

char *getcwd(char *buffer, size_t size)
{
    NEXT(getcwd);
    return unmapped(next(buffer, size));
}

char *realpath(Path path, char *resolved)
{
    NEXT(realpath);
    MAP(path);
    return unmapped(next(path, resolved));
}

char *__realpath_chk(Path path, char *resolved, size_t size)
{
    NEXT(__realpath_chk);
    MAP(path);
    return unmapped(next(path, resolved, size));
}
