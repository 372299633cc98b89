#pragma once

#include "core/workspace/rest/http_server.h"

// The plain page behind `run_page_url`. Its link is signed for that run alone, so it takes no token.
namespace flowbench {

class Run;
class Scheduler;
class TaskRun;
struct TaskError;

[[nodiscard]] QString runPageUrl(const Run &run);
[[nodiscard]] bool isRunPage(const QUrl &url);
[[nodiscard]] HttpResponse runPage(const Scheduler &scheduler, const QUrl &url);

/// With no link, for use elsewhere. `head` is markup.
[[nodiscard]] QString attemptPage(const TaskRun &run, const QString &head);

/// Such as `ValueError: no rows`.
[[nodiscard]] QString errorSummary(const TaskError &error);

} // namespace flowbench
