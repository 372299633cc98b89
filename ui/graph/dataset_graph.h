#pragma once

#include "core/results/record/pipeline_update.h"

namespace flowbench::ui {

class GraphScene;

/// Shows the update's datasets as nodes, under their short names.
void presentDatasetGraph(GraphScene &graph, const PipelineUpdate &update, const QString &selectedShortName);

} // namespace flowbench::ui
