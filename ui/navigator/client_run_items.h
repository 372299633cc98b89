#pragma once

#include "core/run/client/workspace_overview.h"

class QListWidget;

namespace flowbench::ui {

/// Gives the list an item for each run, with its id as text in Qt::UserRole. The items of runs that stay are kept, and
/// so is the user's place among them.
void listClientRuns(QListWidget &list, const QList<ListedRun> &runs);

} // namespace flowbench::ui
