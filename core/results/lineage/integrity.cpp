#include "core/results/lineage/integrity.h"

#include "core/results/lineage/event.h"

#include <QSet>

namespace flowbench {

namespace {

/// Checks that a relation between two sets of strings is one-to-one.
class OneToOne {
public:
    void add(const QString &name, const QString &left, const QString &right)
    {
        m_rights[left].insert(right, name);
        m_lefts[right].insert(left, name);
    }

    /// Adds a fault for each value with more than one partner. Both messages have a %1 for that value.
    void report(const QString &oneRight, const QString &oneLeft, QList<Mismatch> &faults) const
    {
        for (const auto &[partners, rule] : {std::pair(m_rights, oneRight), {m_lefts, oneLeft}}) {
            for (const auto &[side, others] : partners.asKeyValueRange()) {
                if (others.size() > 1)
                    faults.append({others.first(), rule.arg(side), QJsonArray::fromStringList(others.keys())});
            }
        }
    }

private:
    QMap<QString, TextMap> m_rights; ///< Maps a left value to its right values, each with its job name.
    QMap<QString, TextMap> m_lefts;
};

struct Lifecycle {
    QString name;
    bool isJobRun = false;
    qsizetype starts = 0;
    QStringList ends; ///< The keys of the run's end events.
};

void checkLifecycle(const Lifecycle &run, const IntegrityExceptions &exceptions, QList<Mismatch> &faults)
{
    const auto anEndIsIn = [&](const QStringList &keys) {
        return std::ranges::any_of(run.ends, [&](const QString &key) { return keys.contains(key); });
    };
    const bool startsFit = run.starts == 0
                               ? anEndIsIn(exceptions.unstartedEnd)
                               : run.starts == 1 || exceptions.repeatedStart.contains(run.name + u".event.start"_s);
    const bool endsFit =
        run.ends.size() <= (anEndIsIn(exceptions.correctedEnd) ? 2 : 1) && (run.isJobRun || !run.ends.isEmpty());
    if (startsFit && endsFit)
        return;
    QString found = Tr::tr("starts: %1, ends: %2").arg(run.starts).arg(run.ends.size());
    if (run.starts == 0 || run.ends.isEmpty())
        found += Tr::tr(". Set integrity: false to list only a part of a lifecycle");
    faults.append(
        {run.name, run.isJobRun ? Tr::tr("one START and at most one end") : Tr::tr("one START and one end"), found});
}

void checkIteration(const QJsonValue &event, const Coordinates &place, QList<Mismatch> &faults)
{
    const QString name = event[u"job"][u"name"].toString();
    const auto require = [&](const QString &rule, const QString &runId, const QJsonValue &actual) {
        if (const Mismatch fault{name, rule.arg(runId), actual}; actual != runId && !faults.contains(fault))
            faults.append(fault);
    };
    require(Tr::tr("the runId %1, of the iteration's own task run"), place.runId(), event[u"run"][u"runId"]);
    require(Tr::tr("the parent %1, of its loop's task run"), Coordinates{.taskRunId = place.loopRunId}.runId(),
            event[u"run"][u"facets"][u"parent"][u"run"][u"runId"]);
    if (const Mismatch fault{name, Tr::tr("a loop run id other than its own task run id"), *place.loopRunId};
        place.loopRunId == place.taskRunId && !faults.contains(fault))
        faults.append(fault);
}

} // namespace

QList<Mismatch> integrityFaults(const QList<QJsonValue> &events, const IntegrityExceptions &exceptions)
{
    QList<Mismatch> faults;
    OneToOne runs;
    OneToOne loops;
    QMap<QString, Lifecycle> lifecycles;
    for (const QJsonValue &event : events) {
        const QString name = event[u"job"][u"name"].toString();
        const QString runId = event[u"run"][u"runId"].toString();
        const std::optional<Coordinates> place = Coordinates::of(event);
        // A statement has no coordinates and its name repeats in each attempt, so its parent run identifies it.
        const QString where =
            place ? plainText(place->json()) : event[u"run"][u"facets"][u"parent"][u"run"][u"runId"].toString();
        runs.add(name, runId, name + u' ' + where);
        if (place && place->loopRunId) {
            checkIteration(event, *place, faults);
            loops.add(name, QString::number(*place->loopRunId),
                      name + u' ' + plainText(Coordinates{place->jobRunId, place->repair}.json()));
        }
        Lifecycle &lifecycle = lifecycles[runId];
        lifecycle.name = name;
        lifecycle.isJobRun = place && !place->taskRunId;
        if (event[u"eventType"] == u"START"_s)
            ++lifecycle.starts;
        else
            lifecycle.ends.append(eventKey(event));
    }
    runs.report(Tr::tr("one job name and set of coordinates for the runId %1"), Tr::tr("one runId for %1"), faults);
    loops.report(Tr::tr("one execution of a loop for the loop run id %1"), Tr::tr("one loop run id for %1"), faults);
    QSet<QString> reported;
    for (const Lifecycle &lifecycle : std::as_const(lifecycles)) {
        // Report each job name once, since all iterations of a loop would have the same fault.
        if (const qsizetype known = faults.size(); !reported.contains(lifecycle.name)) {
            checkLifecycle(lifecycle, exceptions, faults);
            if (faults.size() > known)
                reported.insert(lifecycle.name);
        }
    }
    return faults;
}

} // namespace flowbench
