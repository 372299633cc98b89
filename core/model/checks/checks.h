#pragma once

#include "core/model/bundle/bundle.h"

#include <stop_token>

namespace flowbench {

/// Returns all of a bundle's findings, including those from loading, sorted by location. Runs none of its code. Blocks.
[[nodiscard]] Diagnostics checkBundle(const Bundle &bundle, const std::stop_token &stop = {});

/// Drops findings of the `ignored` rules and those that a comment in the file silences. Paths are relative to `root`.
[[nodiscard]] Diagnostics withoutSilenced(Diagnostics findings, const QString &root, const QStringList &ignored = {});

/// Returns each rule's id, with a sentence on what the rule finds.
[[nodiscard]] TextMap checkRules();

} // namespace flowbench
