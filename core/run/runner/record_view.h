#pragma once

#include "core/model/scenario/make_copy.h"

namespace flowbench {

/// Converts the record of the copy into a record of the user's job: it lists every task of that job, shows stubs with
/// their original task type, and has file paths relative to the bundle root.
[[nodiscard]] RunRecord asRunOfJob(RunRecord record, const Bundle &bundle, const JobCopy &copy);

} // namespace flowbench
