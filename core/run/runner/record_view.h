#pragma once

#include "core/model/scenario/make_copy.h"

namespace flowbench {

/// A workspace's record of the copy, as a record of the user's job: with every task of it, stubs under their own
/// kind, and files named from the bundle root.
[[nodiscard]] RunRecord asRunOfJob(RunRecord record, const Bundle &bundle, const JobCopy &copy);

} // namespace flowbench
