#pragma once

#include "arguments.h"
#include "core/common/base/result.h"

namespace flowbench::cli {

// Each prints whole lines, from any thread. Control characters in the text cannot reach the terminal.
void printResult(const QString &text);
void printProgress(const QString &text);

/// Prints on stdout, or on stderr when `--json` reserves stdout.
void printReport(const Arguments &arguments, const QStringList &lines);
void printJson(const QByteArray &json);

[[nodiscard]] Exit exitFor(const Error &error);
/// Prints the error on stderr, and returns its exit code.
[[nodiscard]] Exit reportError(const Error &error);

/// Returns why writing to stdout failed, such as a full disk or a closed pipe; empty if nothing failed.
[[nodiscard]] QString outputFault();

} // namespace flowbench::cli
