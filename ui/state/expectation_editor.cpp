#include "ui/state/expectation_editor.h"

#include "core/results/record/record_json.h"
#include "ui/state/run_parts.h"

#include <QAction>
#include <QWidget>

namespace flowbench::ui {

namespace {

bool looksLikeOperator(const QString &key)
{
    return key.startsWith(u'$');
}

QStringList namesLikeOperators(const QJsonValue &value)
{
    QStringList names;
    for (const QString &key : value.toObject().keys())
        names += looksLikeOperator(key) ? QStringList{key} : namesLikeOperators(value[key]);
    for (const QJsonValue item : value.toArray())
        names += namesLikeOperators(item);
    return names;
}

} // namespace

bool ExpectationEditor::canExpect() const
{
    if (!m_shown.isEditable() || !m_shown.isCurrent() || m_document.fault())
        return false;
    return hasEnded(m_shown.record()->result)
           || (m_shown.selectedRecord() && hasEnded(m_shown.selectedRecord()->state));
}

void ExpectationEditor::apply(const QList<Expectation> &expectations, const QJsonObject &record, QStringList leftOut)
{
    if (!expectations.isEmpty()) {
        m_document.edit(Tr::tr("Expect a result"), [&](Scenario &scenario) {
            for (const Expectation &expectation : expectations)
                addExpectation(scenario, expectation, record);
        });
        emit added();
    }
    leftOut.removeDuplicates();
    if (!leftOut.isEmpty()) {
        emit partlyLeftOut(Tr::tr("Left out: %1. A scenario reads a name that starts with $ as an operator.")
                               .arg(leftOut.join(u", ")));
    } else if (expectations.isEmpty()) {
        emit partlyLeftOut(Tr::tr("The run has nothing here that a scenario can expect."));
    }
}

JsonPath ExpectationEditor::recordPathOf(const QStringList &selection) const
{
    if (selection.isEmpty())
        return {};
    JsonPath path{u"tasks"_s, selection.first()};
    const TaskRecord *part = m_shown.selectedRecord();
    for (const QString &key : selection.mid(1)) {
        path += part && part->child ? JsonPath{u"child"_s, u"tasks"_s, key} : JsonPath{u"iterations"_s, key};
        part = partAt(part, {key});
    }
    return path;
}

void ExpectationEditor::expectAt(const QList<JsonPath> &paths)
{
    const QJsonObject record = recordJson(*m_shown.record());
    QList<Expectation> expectations;
    QStringList leftOut;
    for (const JsonPath &path : paths) {
        expectations += expectationsAt(m_shown.plan().scenario, m_shown.plan().step, record, path);
        leftOut +=
            looksLikeOperator(path.last()) ? QStringList{path.last()} : namesLikeOperators(valueAt(record, path));
    }
    apply(expectations, record, leftOut);
}

void ExpectationEditor::expectRow(const JsonPath &path, const QJsonObject &row)
{
    QList<Expectation> expectations;
    if (const QJsonObject cells = withoutKeys(row, looksLikeOperator).toObject(); !cells.isEmpty())
        expectations.append({m_shown.plan().step, path, QJsonObject{{u"$includes"_s, QJsonArray{cells}}}});
    apply(expectations, recordJson(*m_shown.record()), namesLikeOperators(row));
}

void ExpectationEditor::expectAnswer(const QString &table, const QString &query, const RowSet &rows)
{
    const qsizetype step = m_shown.plan().step;
    Scenario asking = m_shown.plan().scenario;
    const JsonPath path{u"queries"_s, queryNameFor(asking, step, table, query)};
    asking.set(stepField(step) + path, yaml::Node::scalar(query));
    const QJsonObject record = recordJson({.queries = {{path.last(), rows}}});
    QList<Expectation> expectations = expectationsAt(asking, step, record, path);
    for (Expectation &expectation : expectations)
        expectation.query = query;
    apply(expectations, record, namesLikeOperators(valueAt(record, path)));
}

QAction *ExpectationEditor::addAction(QWidget &view, const QString &objectName, const QString &text,
                                      const std::function<void()> &perform)
{
    auto *action = new QAction(text, &view);
    action->setObjectName(objectName);
    view.insertAction(view.actions().value(0), action);
    view.setContextMenuPolicy(Qt::ActionsContextMenu);
    action->setEnabled(canExpect());
    connect(&m_shown, &ShownRun::changed, action, [action, this] { action->setEnabled(canExpect()); });
    // Queued, since the edit may replace the view whose menu is still open.
    connect(
        action, &QAction::triggered, &view,
        [perform, this] {
            if (canExpect())
                perform();
        },
        Qt::QueuedConnection);
    return action;
}

} // namespace flowbench::ui
