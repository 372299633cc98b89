#include "ui/state/expecting.h"

#include "core/results/record/record_json.h"
#include "ui/state/run_parts.h"
#include "ui/state/workbench.h"

#include <QAction>
#include <QWidget>

namespace flowbench::ui {

namespace {

bool canExpect(const Workbench &bench)
{
    if (bench.keptRun() || !bench.isRecordCurrent() || bench.document().fault())
        return false;
    return hasEnded(bench.record()->result) || (bench.selectedRecord() && hasEnded(bench.selectedRecord()->state));
}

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

/// `leftOut` are the names that the user asked for and the pins lack.
void apply(Workbench &bench, const QList<Pin> &pins, const QJsonObject &record, QStringList leftOut)
{
    if (!pins.isEmpty()) {
        bench.document().edit(Tr::tr("Expect a result"), [&](Scenario &scenario) {
            for (const Pin &pin : pins)
                applyPin(scenario, pin, record);
        });
        emit bench.expectationAdded();
    }
    leftOut.removeDuplicates();
    if (!leftOut.isEmpty()) {
        emit bench.expectationLeftOut(Tr::tr("Left out: %1. A scenario reads a name that starts with $ as an operator.")
                                          .arg(leftOut.join(u", ")));
    } else if (pins.isEmpty()) {
        emit bench.expectationLeftOut(Tr::tr("The run has nothing here that a scenario can expect."));
    }
}

} // namespace

JsonPath recordPathOf(const Workbench &bench, const QStringList &selection)
{
    if (selection.isEmpty())
        return {};
    JsonPath path{u"tasks"_s, selection.first()};
    const TaskRecord *part = bench.selectedRecord();
    for (const QString &key : selection.mid(1)) {
        path += part && part->child ? JsonPath{u"child"_s, u"tasks"_s, key} : JsonPath{u"iterations"_s, key};
        part = partAt(part, {key});
    }
    return path;
}

void expectAt(Workbench &bench, const QList<JsonPath> &paths)
{
    const QJsonObject record = recordJson(*bench.record());
    QList<Pin> pins;
    QStringList leftOut;
    for (const JsonPath &path : paths) {
        pins += pinsAt(bench.plan().scenario, bench.plan().step, record, path);
        leftOut +=
            looksLikeOperator(path.last()) ? QStringList{path.last()} : namesLikeOperators(valueAt(record, path));
    }
    apply(bench, pins, record, leftOut);
}

void expectRow(Workbench &bench, const JsonPath &path, const QJsonObject &row)
{
    QList<Pin> pins;
    if (const QJsonObject cells = withoutKeys(row, looksLikeOperator).toObject(); !cells.isEmpty())
        pins.append({bench.plan().step, path, QJsonObject{{u"$includes"_s, QJsonArray{cells}}}});
    apply(bench, pins, recordJson(*bench.record()), namesLikeOperators(row));
}

void expectAnswer(Workbench &bench, const QString &table, const QString &query, const RowSet &rows)
{
    const qsizetype step = bench.plan().step;
    Scenario asking = bench.plan().scenario;
    const JsonPath path{u"queries"_s, queryNameFor(asking, step, table, query)};
    asking.set(stepField(step) + path, yaml::Node::scalar(query));
    const QJsonObject record = recordJson({.queries = {{path.last(), rows}}});
    QList<Pin> pins = pinsAt(asking, step, record, path);
    for (Pin &pin : pins)
        pin.query = query;
    apply(bench, pins, record, namesLikeOperators(valueAt(record, path)));
}

QAction *addExpectAction(QWidget &view, Workbench &bench, const QString &objectName, const QString &text,
                         const std::function<void()> &perform)
{
    auto *action = new QAction(text, &view);
    action->setObjectName(objectName);
    view.insertAction(view.actions().value(0), action);
    view.setContextMenuPolicy(Qt::ActionsContextMenu);
    action->setEnabled(canExpect(bench));
    QObject::connect(&bench, &Workbench::resultsChanged, action,
                     [action, &bench] { action->setEnabled(canExpect(bench)); });
    // Queued, since the edit may replace the view whose menu is still open.
    QObject::connect(
        action, &QAction::triggered, &view,
        [perform, &bench] {
            if (canExpect(bench))
                perform();
        },
        Qt::QueuedConnection);
    return action;
}

} // namespace flowbench::ui
