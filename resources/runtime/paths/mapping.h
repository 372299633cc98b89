// Where a path that a task names really is. The variables that steer this are read at each call, since a task sets
// them after the fork from its warm interpreter.
#pragma once

#include <linux/limits.h>

/// A buffer has room for two paths, so the system refuses one that grew too long.
enum { mappedSize = 2 * PATH_MAX };

#pragma GCC visibility push(hidden)

/// The real path behind `path`, which starts at the open folder `at` if it is relative. Gives `path` or `buffer`.
const char *mapped(int at, const char *path, char *buffer);

/// Likewise for a call that looks at a link itself. Programs resolve a path with such calls, one folder at a time, so
/// these also find the real folders above a shared one.
const char *mappedForLink(int at, const char *path, char *buffer);

/// Turns a real path back, in place, into the one that the task knows.
char *unmapped(char *path);

/// Lists a file of the sandbox's data in the log that FLOWBENCH_TOUCH_LOG names, which tells a re-run whose work it is.
void noteWrite(const char *real);

#pragma GCC visibility pop
