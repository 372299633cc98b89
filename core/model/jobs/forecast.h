#pragma once

#include "core/model/jobs/job.h"

namespace flowbench {

struct Forecast {
    enum class Kind { Run, Disabled, NotSelected, Excluded, UpstreamFailed, Fail, Depends };

    Kind kind = Kind::Run;
    QString reason;              ///< A sentence; empty for Run.
    std::optional<bool> outcome; ///< A condition task's outcome, when its operands are known.

    [[nodiscard]] bool mayRun() const { return kind == Kind::Run || kind == Kind::Fail || kind == Kind::Depends; }
};

/// Returns the name that `flowbench plan` prints, such as `not_selected`.
[[nodiscard]] QString forecastName(Forecast::Kind kind);

/// What is known of a run before it starts.
struct KnownFacts {
    TextMap parameters; ///< The job parameters that the run overrides.
    QStringList only;
    QSet<QString> failing;
    QHash<QString, TextMap> values; ///< Task values as JSON text, by task key.
};

/// Predicts what each task will do if the others succeed, using the scheduler's rules.
[[nodiscard]] QHash<QString, Forecast> forecast(const Job &job, const KnownFacts &known = {});

} // namespace flowbench
