// /Volumes, /Workspace and /dbfs map into the sandbox that FLOWBENCH_SANDBOX_DATA and FLOWBENCH_SANDBOX_WORKSPACE
// name. The folders in FLOWBENCH_PRIVATE_FOLDERS, such as /tmp, map below the run's own FLOWBENCH_DISK, except for
// those in FLOWBENCH_SHARED_FOLDERS, which may hold Python and Flowbench itself. Both lists have one folder per line.
// Files are reached through system calls here, since the C library's functions are the ones being wrapped.

#define _GNU_SOURCE
#include "mapping.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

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

/// Returns the rest of `path` below the folder in the first `length` bytes of `prefix`, or NULL if it is elsewhere.
static const char *belowPart(const char *path, const char *prefix, size_t length)
{
    return strncmp(path, prefix, length) == 0 && (path[length] == '/' || !path[length]) ? path + length : NULL;
}

static const char *below(const char *path, const char *prefix)
{
    return belowPart(path, prefix, strlen(prefix));
}

/// Whether `path` is in one of the folders that the variable lists or, with `above`, holds one of them.
static bool isListed(const char *variable, const char *path, bool above)
{
    for (const char *folder = getenv(variable); folder && *folder;) {
        const size_t length = strcspn(folder, "\n");
        if (length > 0 && (above ? below(folder, path) : belowPart(path, folder, length)))
            return true;
        folder += length + (folder[length] != '\0');
    }
    return false;
}

static bool exists(const char *real)
{
    return syscall(SYS_faccessat, AT_FDCWD, real, F_OK) == 0;
}

/// Writes the absolute path to `whole`, without `.`, `..` and doubled slashes. Returns false on failure.
static bool makeAbsolute(int at, const char *path, char *whole)
{
    long length = 0;
    if (*path != '/' && at == AT_FDCWD) {
        length = syscall(SYS_getcwd, whole, PATH_MAX) - 1;
    } else if (*path != '/') {
        (void)snprintf(whole, PATH_MAX, "/proc/self/fd/%d", at);
        length = syscall(SYS_readlinkat, AT_FDCWD, whole, whole, PATH_MAX - 1);
    }
    if (length < 0 || length + strlen(path) + 2 > PATH_MAX)
        return false;
    char *end = whole + (length == 1 ? 0 : length);
    for (const char *step = path; *(step += strspn(step, "/"));) {
        const size_t size = strcspn(step, "/");
        if (size == 2 && step[0] == '.' && step[1] == '.') {
            char *slash = memrchr(whole, '/', (size_t)(end - whole));
            end = slash ? slash : whole;
        } else if (size != 1 || *step != '.') {
            *end++ = '/';
            end = mempcpy(end, step, size);
        }
        step += size;
    }
    // A trailing slash is kept, since it requires the path to be a folder.
    if (end == whole || path[strlen(path) - 1] == '/')
        *end++ = '/';
    *end = '\0';
    return true;
}

/// Creates the root's own folder and, for /Volumes, the catalog, schema and volume that `path` goes on to name.
/// Under FLOWBENCH_STRICT it creates no volume, and returns false if the volume is missing.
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
    bool isThere = true;
    for (int step = 0; step <= (found == depth ? depth : 0); ++step) {
        const char kept = *ends[step];
        *ends[step] = '\0';
        if (step > 0 && getenv("FLOWBENCH_STRICT"))
            isThere = exists(path);
        else
            syscall(SYS_mkdirat, AT_FDCWD, path, 0777);
        *ends[step] = kept;
    }
    return isThere;
}

/// Returns the real path in the sandbox, or NULL if the path is not below one of `roots`.
static const char *inSandbox(const char *whole, char *buffer)
{
    for (const struct Root *root = roots; root < roots + rootCount; ++root) {
        const char *rest = below(whole, root->seen);
        const char *base = rest ? getenv(root->variable) : NULL;
        if (!base || strlen(base) + strlen(root->folder) >= PATH_MAX || below(whole, base))
            continue;
        char *end = stpcpy(stpcpy(buffer, base), root->folder);
        strcpy(end, rest);
        if (*root->folder && !springIntoBeing(buffer, (size_t)(end - buffer), root == roots ? volumeDepth : 0))
            return "/proc/no/such/volume"; // This path does not exist and cannot be created.
        return buffer;
    }
    return NULL;
}

/// Returns the real path below FLOWBENCH_DISK, or NULL if the path is not in a private folder.
static const char *onDisk(const char *whole, char *buffer)
{
    const char *disk = isListed("FLOWBENCH_PRIVATE_FOLDERS", whole, false) ? getenv("FLOWBENCH_DISK") : NULL;
    if (!disk || strlen(disk) >= PATH_MAX || isListed("FLOWBENCH_SHARED_FOLDERS", whole, false))
        return NULL;
    strcpy(stpcpy(buffer, disk), whole);
    return buffer;
}

static const char *realPathOf(int at, const char *path, char *buffer, bool findsFoldersAbove)
{
    const int error = errno;
    char whole[PATH_MAX];
    const char *real = NULL;
    // `mkdir -p` and `rm -r` step from folder to folder, so a relative path may lead into a private one too.
    const bool isKnown = path && *path && makeAbsolute(at, path, whole);
    if (isKnown)
        real = inSandbox(whole, buffer);
    if (isKnown && !real) {
        real = onDisk(whole, buffer);
        if (real && findsFoldersAbove && isListed("FLOWBENCH_SHARED_FOLDERS", whole, true) && !exists(real))
            real = NULL;
    }
    errno = error;
    return real ? real : path;
}

const char *mapped(int at, const char *path, char *buffer)
{
    return realPathOf(at, path, buffer, false);
}

const char *mappedForLink(int at, const char *path, char *buffer)
{
    return realPathOf(at, path, buffer, true);
}

char *unmapped(char *path)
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
    const char *disk = path ? getenv("FLOWBENCH_DISK") : NULL;
    const char *rest = disk ? below(path, disk) : NULL;
    return rest && *rest ? memmove(path, rest, strlen(rest) + 1) : path;
}

void noteWrite(const char *real)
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
