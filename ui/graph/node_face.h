#pragma once

#include "ui/common/wording.h"
#include "ui/state/job_plan.h"

namespace flowbench::ui {

/// What a task's node says.
struct NodeFace {
    QString key;
    Look type;
    QString runIf; ///< Empty for the usual rule.
    Look status;   ///< The state in a run, else the forecast.
    QString detail;
    QString badge; ///< Set when the scenario changes the task.
    QString toolTip;
    bool faded = false;
    std::optional<bool> outcome;

    QString bodyKey; ///< Only a loop has one.
    Look bodyType;
    LoopStats progress;

    bool operator==(const NodeFace &) const = default;
};

/// `run` is null unless its states should take the place of the forecast.
[[nodiscard]] NodeFace faceOf(const Task &task, const JobPlan &plan, const RunRecord *run);

} // namespace flowbench::ui
