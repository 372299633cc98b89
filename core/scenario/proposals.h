#pragma once

#include "core/scenario/pins.h"

namespace flowbench {

struct Proposal {
    Pin pin;
    enum class Doubt {
        None,
        PartVaries, ///< The pin has only what both runs agree on.
        Varies,     ///< Nothing of it can be expected.
        Today,      ///< It holds the day of the run, so that it may differ tomorrow.
    };
    Doubt doubt = Doubt::None;

    [[nodiscard]] bool isAdvised() const { return doubt == Doubt::None || doubt == Doubt::PartVaries; }
    /// Empty without a doubt.
    [[nodiscard]] QString remark() const;
};

/// Expectations for all of `first`, held against `second`, which ran the same scenario afresh.
[[nodiscard]] QList<Proposal> proposalsFor(const Scenario &scenario, const RunRecord &first, const RunRecord &second);
void applyPins(Scenario &scenario, const QList<Pin> &pins, const RunRecord &record);

} // namespace flowbench
