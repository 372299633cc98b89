#pragma once

#include "core/model/jobs/job.h"
#include "core/results/exports/markup.h"

namespace flowbench {

struct SvgNode {
    QString status;
    QString tone; ///< A CSS class in the report's style sheet.
};

/// Draws the job from left to right, with a column for each depth. It needs no Graphviz, which a CI machine may lack.
void addSvgGraph(Markup &html, const Job &job, const std::function<SvgNode(const Task &)> &nodeOf);

} // namespace flowbench
