#pragma once

#include "core/model/bundle/draft.h"

namespace flowbench::loading {

/// Maps merge, lists are appended and the later scalar wins. Values of different kinds are an error, and the earlier
/// one stays.
[[nodiscard]] Node merge(const Node &earlier, const Node &later, const QString &name, Draft &draft);

} // namespace flowbench::loading
