#pragma once

#include "core/model/bundle/bundle.h"

#include <stop_token>

namespace flowbench {

/// All that is wrong with a bundle, what loading it found included, by file and line. Runs none of its code. Blocks.
[[nodiscard]] Diagnostics checkBundle(const Bundle &bundle, const std::stop_token &stop = {});

/// Leaves out the rules in `ignored`, and what a comment in the file silences. Relative files start at `root`.
[[nodiscard]] Diagnostics withoutSilenced(Diagnostics findings, const QString &root, const QStringList &ignored = {});

/// Each rule's id, with a sentence on what it finds.
[[nodiscard]] TextMap checkRules();

} // namespace flowbench
