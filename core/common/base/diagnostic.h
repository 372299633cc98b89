#pragma once

#include "core/common/base/text.h"

#include <QList>

namespace flowbench {

struct SourceLocation {
    QString file; ///< Relative to the bundle root for a bundle's files, else as the user named it.
    int line = 0; ///< 1-based; 0 when unknown.
    int column = 0;

    /// Returns "file:line:column", without the parts that are unknown.
    [[nodiscard]] QString text() const;
    bool operator==(const SourceLocation &) const = default;
};

struct Diagnostic {
    enum class Level { Error, Warning };

    Level level = Level::Error;
    QString message;
    SourceLocation location;
    QString rule; ///< The rule id that `flowbench check` prints, and by which the diagnostic can be silenced.

    /// Returns "file:line:column: level: message".
    [[nodiscard]] QString text() const;
    bool operator==(const Diagnostic &) const = default;
};

using Diagnostics = QList<Diagnostic>;

[[nodiscard]] bool hasErrors(const Diagnostics &diagnostics);

} // namespace flowbench
