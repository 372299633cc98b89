#pragma once

#include "core/base/text.h"

#include <variant>

namespace flowbench::cli {

enum class Exit { Passed = 0, NotPassed = 1, BadInput = 2, CouldNotRun = 3 };

struct Arguments {
    enum class Command { Open, Resolve, Check, Plan, Run, Test, Serve, Stop, Doctor };

    Command command = Command::Open;
    QStringList operands;
    QString target;
    TextMap variables;
    QString user;
    bool json = false;
    bool trust = false;
    TextMap params;
    QString filter;
    int jobs = 1;
    bool failFast = false;
    bool prepare = false;
    QString format;
    QStringList ignoredRules;
};

/// An exit code means that help, the version or an error has been printed.
[[nodiscard]] std::variant<Arguments, Exit> parseArguments(int argc, char **argv);

} // namespace flowbench::cli
