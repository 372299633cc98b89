#pragma once

#include "core/model/scenario/expectation_edits.h"

namespace flowbench {

struct Proposal {
    Expectation expectation;
    enum class Doubt {
        None,
        PartVaries, ///< The pin has only what both runs agree on.
        Varies,     ///< Nothing of it can be expected.
    };
    Doubt doubt = Doubt::None;

    [[nodiscard]] bool isAdvised() const { return doubt != Doubt::Varies; }
    /// Empty without a doubt.
    [[nodiscard]] QString remark() const;
};

/// What makes a test of a local run hold on any day, and fail for a misspelt schema: `now`, and `strict` with all that
/// the run assumed. None that the scenario has already.
[[nodiscard]] QList<Expectation> settingsForTest(const Scenario &scenario, const RunRecord &record);

/// `now` for a second run: in the hour of the first, but at another minute and second, so that finer times differ.
[[nodiscard]] QString otherTimeInHour(const Scenario &scenario, const RunRecord &first);

/// Expectations for all of `first`, held against `second`, which ran the same scenario afresh. Unless the
/// scenario sets `now`, a date near that of the run counts as varying.
[[nodiscard]] QList<Proposal> proposalsFor(const Scenario &scenario, const RunRecord &first, const RunRecord &second);
void addExpectations(Scenario &scenario, const QList<Expectation> &expectations, const RunRecord &record);

} // namespace flowbench
