#pragma once

#include "core/run/client/workspace_overview.h"

class QListWidget;

namespace flowbench::ui {

/// Fills the list with an item for each run, with its id as text in Qt::UserRole. It reuses the items of runs that were
/// already listed, so the selection and the scroll position stay.
void listClientRuns(QListWidget &list, const QList<ListedRun> &runs);

} // namespace flowbench::ui
