#pragma once

#include "arguments.h"
#include "core/common/base/result.h"

namespace flowbench::cli {

// Each prints whole lines, from any thread. Control characters in the text cannot reach the terminal.
void printResult(const QString &text);
void printProgress(const QString &text);

/// On stdout or, when that is for JSON, on stderr.
void printReport(const Arguments &arguments, const QStringList &lines);
void printJson(const QByteArray &json);

[[nodiscard]] Exit exitFor(const Error &error);
/// Prints it on stderr.
[[nodiscard]] Exit reportError(const Error &error);

/// Why a result could not be printed, as to a full disk or a closed pipe; empty when all were.
[[nodiscard]] QString outputFault();

} // namespace flowbench::cli
