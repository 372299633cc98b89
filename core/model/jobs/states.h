#pragma once

#include <QString>

#include <optional>

namespace flowbench {

/// Where a run, task, attempt or iteration stands. From Success on, these are the platform's result states.
enum class State {
    Waiting, ///< For upstream tasks, or for its turn in a loop.
    Pending, ///< For an environment, the engine, a free slot or a retry.
    Running,
    Success,
    SuccessWithFailures,
    Failed,
    TimedOut,
    Canceled,
    Excluded,
    UpstreamFailed,
    UpstreamCanceled,
    Disabled,
    Skipped, ///< A job run that had nothing to run, or no room to.
    Unknown, ///< Ended in a state that this version does not know. Never a pass.
};

/// The name in records and scenarios, such as `UPSTREAM_FAILED`.
[[nodiscard]] QString stateName(State state);
[[nodiscard]] std::optional<State> stateForName(QStringView name);
[[nodiscard]] QStringList finalStateNames();

[[nodiscard]] bool hasEnded(State state);
/// Whether `run_if` counts it as a failure.
[[nodiscard]] bool countsAsFailure(State state);
/// Whether a task in this state was passed over rather than started.
[[nodiscard]] bool wasPassedOver(State state);

} // namespace flowbench
