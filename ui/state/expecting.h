#pragma once

#include "core/model/scenario/expectation_edits.h"

class QAction;
class QWidget;

namespace flowbench::ui {

class Workbench;

// Turning what the window shows of the latest run into expectations.

/// Where the record has the task, iteration or child task that these steps of a selection lead to.
[[nodiscard]] JsonPath recordPathOf(const Workbench &bench, const QStringList &selection);

/// Expects what is worth it at these places of the record, as one step of the scenario's history.
void expectAt(Workbench &bench, const QList<JsonPath> &paths);
/// Expects the rows at `path` to have one with these values.
void expectRow(Workbench &bench, const JsonPath &path, const QJsonObject &row);
/// Adds the query to the scenario, and expects these rows of it.
void expectAnswer(Workbench &bench, const QString &table, const QString &query, const RowSet &rows);

/// Puts an action first in the view's context menu. It is enabled while there is a result to expect.
QAction *addExpectAction(QWidget &view, Workbench &bench, const QString &objectName, const QString &text,
                         const std::function<void()> &perform);

} // namespace flowbench::ui
