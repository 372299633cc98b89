// Maps the paths that a task uses to real paths. The environment variables are read on each call, since a task sets
// them after it is forked from the warm interpreter.
#pragma once

#include <linux/limits.h>

/// A buffer holds two paths, so a mapped path is never truncated: if it is too long, the system call fails.
enum { mappedSize = 2 * PATH_MAX };

#pragma GCC visibility push(hidden)

/// Returns the real path, which is `path` itself or `buffer`. A relative `path` starts at the open folder `at`.
const char *mapped(int at, const char *path, char *buffer);

/// Like mapped(), for calls that do not follow links, such as lstat. Programs resolve a path with these, one folder
/// at a time, so the real parents of a shared folder must be visible too.
const char *mappedForLink(int at, const char *path, char *buffer);

/// Converts a real path, in place, back to the path that the task uses.
char *unmapped(char *path);

/// Logs a write to the sandbox's data in FLOWBENCH_TOUCH_LOG, so that a re-run knows which task changed the file.
void noteWrite(const char *real);

#pragma GCC visibility pop
