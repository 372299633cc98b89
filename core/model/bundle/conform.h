#pragma once

#include "core/model/bundle/draft.h"

namespace flowbench::loading {

enum class Stage {
    AsWritten, ///< A single file. Empty sections are kept, since they declare targets, variables and resources.
    Resolved,  ///< All files are merged and references resolved, so required fields can be checked.
};

/// Converts each value to its field's type. Unknown fields and unconvertible values are dropped with a warning.
[[nodiscard]] Node conform(const Node &config, Stage stage, Draft &draft);

/// Returns a scalar's value for a string field: numbers and booleans are parsed and printed again.
[[nodiscard]] QString printedScalar(const Node &scalar);

} // namespace flowbench::loading
