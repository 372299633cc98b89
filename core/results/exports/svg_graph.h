#pragma once

#include "core/results/exports/markup.h"
#include "core/model/jobs/job.h"

namespace flowbench {

struct SvgNode {
    QString status;
    QString tone; ///< A class of the report's style sheet.
};

/// The job from left to right, a column for each depth. It needs no Graphviz, which a CI machine may lack.
void addSvgGraph(Markup &html, const Job &job, const std::function<SvgNode(const Task &)> &nodeOf);

} // namespace flowbench
