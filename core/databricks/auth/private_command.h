#pragma once

#include "core/common/base/process.h"
#include "core/databricks/auth/waiting.h"

namespace flowbench {

struct PrivateOutput {
    int exitCode = 0;
    QByteArray secret; ///< Standard output, which no message may quote.
    QString complaint; ///< The end of standard error, with anything that looks like a token removed.
};

/// Unlike runCommand(), it takes a secret on standard input, keeps the two outputs apart and has a time limit. Blocks.
[[nodiscard]] Result<PrivateOutput> runPrivately(const Command &command, const QByteArray &input,
                                                 const WaitLimits &patience, const std::stop_token &stop);

} // namespace flowbench
