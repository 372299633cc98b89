#pragma once

#include "core/results/record/notice.h"
#include "core/workspace/sandbox/sandbox.h"

namespace flowbench {

// The doubts for what a task was refused, which its code may have caught.

/// A line of the log has a host and, after tabs, perhaps the file and line that asked for it.
[[nodiscard]] Notices blockedHostsIn(const QString &log);

/// The workspace cannot tell a sandbox's tasks apart, so a call counts for each that was running.
[[nodiscard]] Notices unsupportedCallsSince(const Sandbox &sandbox, qint64 timeMs);

} // namespace flowbench
