#pragma once

#include <QEventLoop>

#include <chrono>
#include <stop_token>

namespace flowbench {

struct WaitLimits {
    std::chrono::milliseconds limit;
    /// How long to keep waiting after a stop request, for a result that cannot be requested again.
    std::chrono::milliseconds grace{};
};

/// Runs the loop until it is quit, the limit is reached, or a stop is requested.
void waitIn(QEventLoop &loop, const WaitLimits &patience, const std::stop_token &stop);

} // namespace flowbench
