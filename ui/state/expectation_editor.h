#pragma once

#include "core/model/scenario/expectation_edits.h"
#include "ui/state/shown_run.h"

class QAction;
class QWidget;

namespace flowbench::ui {

/// Turns what the window shows of the latest run into expectations of the open scenario.
class ExpectationEditor : public QObject {
    Q_OBJECT

public:
    ExpectationEditor(const ShownRun &shown, ScenarioDocument &document) : m_shown(shown), m_document(document) {}

    /// Where the record has the task, iteration or child task that these steps of a selection lead to.
    [[nodiscard]] JsonPath recordPathOf(const QStringList &selection) const;
    /// Expects what is worth it at these places of the record, as one step that can be undone.
    void expectAt(const QList<JsonPath> &paths);
    /// Expects the rows at `path` to have one with these values.
    void expectRow(const JsonPath &path, const QJsonObject &row);
    /// Adds the query to the scenario, and expects these rows of it.
    void expectAnswer(const QString &table, const QString &query, const RowSet &rows);
    /// Puts an action first in the view's context menu. It is enabled while there is a result to expect.
    QAction *addAction(QWidget &view, const QString &objectName, const QString &text,
                       const std::function<void()> &perform);

signals:
    void added();
    /// Some or all of what was to be expected cannot be.
    void partlyLeftOut(const QString &reason);

private:
    [[nodiscard]] bool canExpect() const;
    /// `leftOut` are the names that the user asked for and that cannot be expected.
    void apply(const QList<Expectation> &expectations, const QJsonObject &record, QStringList leftOut);

    const ShownRun &m_shown;
    ScenarioDocument &m_document;
};

} // namespace flowbench::ui
