#pragma once

#include "core/model/bundle/draft.h"

namespace flowbench::loading {

enum class Stage {
    AsWritten, ///< One file. Empty sections stay, since they declare targets, variables and resources.
    Resolved,  ///< All files merged and their references resolved, so what a value lacks can be judged.
};

/// Gives each value its field's type, and drops with a warning what has no field or cannot be converted.
[[nodiscard]] Node conform(const Node &config, Stage stage, Draft &draft);

/// A scalar as it reads in a text field: numbers and booleans are parsed and printed again.
[[nodiscard]] QString printedScalar(const Node &scalar);

} // namespace flowbench::loading
