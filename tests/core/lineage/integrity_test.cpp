#include "core/results/lineage/integrity.h"
#include "support/lineage_events.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;
using test::lineageEvent;

namespace {

using Events = QList<QJsonValue>;

Events whole(const QString &name, const Coordinates &place, const QString &runId = {})
{
    return {lineageEvent(name, "START", place, runId), lineageEvent(name, "COMPLETE", place, runId)};
}

Events withParent(Events events, const QString &runId)
{
    for (QJsonValue &event : events)
        event = mapTexts(
            event, [&](const QString &text, const JsonPath &path) { return path.contains("parent") ? runId : text; });
    return events;
}

Events statement(const QString &runId, const Coordinates &attempt)
{
    Events events = withParent(whole("j.a.query.1", {}, runId), attempt.runId());
    for (QJsonValue &event : events) {
        QJsonObject changed = event.toObject();
        editObject(changed, "run", [](QJsonObject &run) {
            editObject(run, "facets", [](QJsonObject &facets) { facets.remove("flowbench_run"); });
        });
        event = changed;
    }
    return events;
}

} // namespace

class IntegrityTest : public QObject {
    Q_OBJECT

private slots:
    void eachRuleHoldsAndBreaks_data()
    {
        QTest::addColumn<Events>("sound");
        QTest::addColumn<Events>("broken");
        QTest::addColumn<QString>("rule");
        const Coordinates first{1, 0, 10, 0};
        const Coordinates retry{1, 0, 11, 1};
        const Events a = whole("j.a", first);
        const Events item = whole("j.l.b", {1, 0, 21, 0, 20, 0});
        const auto add = [](const char *name, const Events &sound, const Events &broken, const QString &rule) {
            QTest::newRow(name) << sound << broken << rule;
        };
        add("a retry has its own id", a + whole("j.a", retry), a + whole("j.a", retry, first.runId()),
            "one job name and set of coordinates");
        add("another task has its own id", a + whole("j.b", {1, 0, 12, 0}), a + whole("j.b", first),
            "one job name and set of coordinates");
        add("a repair has its own id", whole("j", {1}) + whole("j", {1, 1}),
            whole("j", {1}) + whole("j", {1, 1}, Coordinates{1}.runId()), "one job name and set of coordinates");
        add("an execution has one id", a, a + whole("j.a", first, uuidFor("other")), "one runId for");
        add("each attempt has its statements", statement("x", first) + statement("y", retry),
            statement("x", first) + statement("x", retry), "one job name and set of coordinates");
        add("an attempt ends", a, a.first(1), "one START and one end");
        add("a statement ends", statement("x", first), statement("x", first).first(1), "one START and one end");
        add("a job run may be going on", whole("j", {1}).first(1), whole("j", {1}) << lineageEvent("j", "FAIL", {1}),
            "at most one end");
        add("an iteration's id is its own", item, whole("j.l.b", {1, 0, 21, 0, 20, 0}, uuidFor("other")),
            "iteration's own task run");
        add("its parent is its loop", item, withParent(item, uuidFor("other")), "its loop's task run");
        add("it is not its own loop", item, whole("j.l.b", {1, 0, 20, 0, 20, 0}), "other than its own");
        add("a child's loop is another", item + whole("c.l.b", {2, 0, 41, 0, 40, 0}),
            item + whole("c.l.b", {2, 0, 41, 0, 20, 0}), "one execution of a loop");
        add("a loop has one id", item + whole("j.l.b", {1, 0, 22, 0, 20, 1}),
            item + whole("j.l.b", {1, 0, 22, 0, 30, 1}), "one loop run id");
        add("a repaired loop has a new one", item + whole("j.l.b", {1, 1, 31, 0, 30, 0}),
            item + whole("j.l.b", {1, 1, 31, 0, 20, 0}), "one execution of a loop");
    }

    void eachRuleHoldsAndBreaks()
    {
        QFETCH(Events, sound);
        QFETCH(Events, broken);
        QFETCH(QString, rule);
        QCOMPARE(integrityFaults(sound, {}).value(0).expected.toString(), "");
        const QList<Mismatch> faults = integrityFaults(broken, {});
        QVERIFY(std::ranges::any_of(faults,
                                    [&](const Mismatch &fault) { return fault.expected.toString().contains(rule); }));
    }

    void anExceptionAllowsOnlyItsOwnCase()
    {
        const Coordinates place{1, 0, 10, 0};
        const QJsonValue start = lineageEvent("j.a", "START", place);
        const QJsonValue failure = lineageEvent("j.a", "FAIL", place);
        const QJsonValue success = lineageEvent("j.a", "COMPLETE", place);
        const QList<std::pair<Events, IntegrityExceptions>> cases{
            {{start, start, start, success}, {.repeatedStart = {"j.a.event.start"}}},
            {{start, failure, success}, {.correctedEnd = {"j.a.event.complete"}}},
            {{failure}, {.unstartedEnd = {"j.a.event.fail"}}}};
        const QStringList others{"j.b.event.start", "j.b.event.complete", "j.b.event.fail"};
        for (const auto &[events, own] : cases) {
            QVERIFY(!integrityFaults(events, {others, others, others}).isEmpty());
            for (const auto &[ignored, exceptions] : cases)
                QCOMPARE(integrityFaults(events, exceptions).isEmpty(), &exceptions == &own);
        }
        QVERIFY(!integrityFaults({start, failure, success, success}, cases[1].second).isEmpty());
    }
};

FLOWBENCH_TEST(IntegrityTest)
#include "integrity_test.moc"
