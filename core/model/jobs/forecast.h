#pragma once

#include "core/model/jobs/job.h"

namespace flowbench {

struct Forecast {
    enum class Kind { Run, Disabled, NotSelected, Excluded, UpstreamFailed, Fail, Depends };

    Kind kind = Kind::Run;
    QString reason;              ///< A sentence; empty for Run.
    std::optional<bool> outcome; ///< Of a condition on known values.

    [[nodiscard]] bool mayRun() const { return kind == Kind::Run || kind == Kind::Fail || kind == Kind::Depends; }
};

/// The name that `flowbench plan` prints, such as `not_selected`.
[[nodiscard]] QString forecastName(Forecast::Kind kind);

/// What is known of a run before it starts.
struct KnownFacts {
    TextMap parameters; ///< Those that the run overrides.
    QStringList only;
    QSet<QString> failing;
    QHash<QString, TextMap> values; ///< By task, as JSON text.
};

/// What each task will do if the others succeed, by the rules that the scheduler uses.
[[nodiscard]] QHash<QString, Forecast> forecast(const Job &job, const KnownFacts &known = {});

} // namespace flowbench
