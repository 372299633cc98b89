#pragma once

#include "core/model/bundle/bundle.h"
#include "core/model/jobs/job.h"

#include <stop_token>

namespace flowbench::checks {

/// The bundle under check, and what has been found in it.
struct Findings {
    const Bundle &bundle;
    QMap<QString, Job> jobs;
    Diagnostics found;

    void error(const QString &rule, const SourceLocation &place, const QString &message)
    {
        found.append({Diagnostic::Level::Error, message, place, rule});
    }
    void warn(const QString &rule, const SourceLocation &place, const QString &message)
    {
        found.append({Diagnostic::Level::Warning, message, place, rule});
    }
};

/// The lines of a file, which may be relative to `root`; none when it cannot be read.
[[nodiscard]] QStringList fileLines(const QString &root, const QString &file);

void checkSettings(Findings &findings);
void checkGraphs(Findings &findings);
void checkCode(Findings &findings, const std::stop_token &stop);

} // namespace flowbench::checks
