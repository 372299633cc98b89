#pragma once

#include "ui/timeline/time_lanes.h"

class QTableView;

namespace flowbench::ui {

/// Makes the table's last column a Gantt chart, with a row for each of `lanes`, which must outlive it. The time axis is
/// that column's heading.
void drawLastColumnAsChart(QTableView &table, const TimeLanes &lanes);

} // namespace flowbench::ui
