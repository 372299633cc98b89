#pragma once

#include <QString>

#include <optional>

namespace flowbench {

/// The state of a run, task, attempt or iteration. From Success on, these are Databricks' result states.
enum class State {
    Waiting, ///< Waiting for upstream tasks, or for its turn in a loop.
    Pending, ///< Waiting for an environment, the engine, a free slot or a retry.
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
    Skipped, ///< A job run that had nothing to run, or no free slot.
    Unknown, ///< Ended in a state that this version does not know. Never a pass.
};

/// Returns the name used in records and scenarios, such as `UPSTREAM_FAILED`.
[[nodiscard]] QString stateName(State state);
[[nodiscard]] std::optional<State> stateForName(QStringView name);
[[nodiscard]] QStringList finalStateNames();

[[nodiscard]] bool hasEnded(State state);
/// Whether `run_if` counts this state as a failure.
[[nodiscard]] bool countsAsFailure(State state);
/// Whether a task in this state was skipped rather than started.
[[nodiscard]] bool wasSkipped(State state);

} // namespace flowbench
