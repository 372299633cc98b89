#include "core/databricks/cleanup/sweep.h"

#include "core/databricks/cleanup/removal.h"

namespace flowbench {
namespace {

using namespace std::chrono_literals;
using Fate = Leftover::Fate;
using Kind = Thing::Kind;

constexpr auto longestSweepBeforeRun = 60s;

bool hasExpired(const Marks &marks)
{
    return marks.expiry <= QDateTime::currentDateTimeUtc();
}

/// Its run crashed, or could not remove everything, or has kept it for long enough.
bool isDue(const Ledger &ledger)
{
    return !ledger.isInUse() && (!ledger.isKept() || hasExpired(ledger.marks()));
}

Leftover leftoverFor(const Thing &thing)
{
    return {kindName(thing.kind), thing.id,   thing.name,  thing.marks.owner,
            thing.marks.expiry,   thing.fate, thing.reason};
}

class Sweep {
public:
    Sweep(const Connection &connection, const SweepOptions &options, const std::stop_token &stop)
        : m_connection(connection), m_options(options), m_calls(connection, stop)
    {
    }

    [[nodiscard]] Result<QList<Leftover>> run()
    {
        const Result<QString> user = m_calls.currentUser();
        if (!user)
            return fail(user.error());
        m_user = *user;
        // The lists come first: whatever a run on this machine has in them, it has in its ledger by then.
        QMap<QString, QList<Thing>> runs = listRuns();
        for (const std::unique_ptr<Ledger> &ledger : Ledger::openAll(m_connection))
            sweepRun(ledger->marks(), runs.take(ledger->marks().id), ledger.get());
        for (const QList<Thing> &things : std::as_const(runs))
            sweepRun(things.first().marks, things, nullptr);
        if (m_calls.stopToken().stop_requested())
            return cancelled();
        return m_leftovers;
    }

private:
    [[nodiscard]] QMap<QString, QList<Thing>> listRuns()
    {
        QMap<QString, QList<Thing>> runs;
        for (const Kind kind : {Kind::Job, Kind::Pipeline, Kind::Alert, Kind::Folder, Kind::Schema}) {
            const Result<QList<Thing>> things = m_calls.marked(kind, m_options.takesOtherOwners ? QString() : m_user);
            for (const Thing &thing : things.value_or(QList<Thing>()))
                runs[thing.marks.id].append(thing);
            // A workspace may lack a whole feature.
            if (!things && things.error().kind != Error::Kind::NotFound) {
                m_lacksCopies |= Thing{kind}.canRun();
                m_leftovers.append({.kind = kindName(kind),
                                    .fate = Fate::Failed,
                                    .reason = Tr::tr("They could not be listed. %1").arg(things.error().message)});
            }
        }
        return runs;
    }

    void sweepRun(const Marks &marks, const QList<Thing> &listed, Ledger *ledger)
    {
        const bool isOwn =
            tagValue(marks.owner, m_connection.host).compare(tagValue(m_user, m_connection.host), Qt::CaseInsensitive)
            == 0;
        if (!isOwn && !m_options.takesOtherOwners)
            return;
        QList<Thing> things = ledger && !ledger->isInUse() ? findRecorded(m_calls, *ledger, false) : QList<Thing>();
        for (const Thing &thing : listed) {
            if (std::ranges::none_of(
                    things, [&](const Thing &other) { return other.kind == thing.kind && other.id == thing.id; }))
                things.append(thing);
        }
        std::ranges::stable_sort(things, {}, &Thing::kind);

        if (const QString reason = reasonToKeep(marks, things, ledger, isOwn); !reason.isEmpty()) {
            for (Thing &thing : things)
                thing.settle(Fate::Kept, reason);
        } else if (!m_options.isDryRun) {
            removeInOrder(m_calls, things);
            if (ledger)
                strikeOff(*ledger, things);
        }
        for (const Thing &thing : std::as_const(things))
            m_leftovers.append(leftoverFor(thing));
    }

    /// Empty when the run's things are to go.
    [[nodiscard]] QString reasonToKeep(const Marks &marks, const QList<Thing> &things, const Ledger *ledger, bool isOwn)
    {
        if (ledger && ledger->isInUse())
            return Tr::tr("A run on this machine uses it.");
        if (!ledger && m_lacksCopies)
            return Tr::tr("Its run may have copies that could not be listed.");
        if (ledger ? isDue(*ledger) : hasExpired(marks))
            return {};
        if (!m_options.takesUnexpired || !isOwn)
            return Tr::tr("It has not expired.");
        const bool isBusy =
            std::ranges::any_of(things, [this](const Thing &thing) { return m_calls.isBusy(thing).value_or(true); });
        return isBusy ? Tr::tr("A copy of its run is running.") : QString();
    }

    const Connection &m_connection;
    const SweepOptions &m_options;
    ThingCalls m_calls;
    QString m_user;
    bool m_lacksCopies = false;
    QList<Leftover> m_leftovers;
};

} // namespace

Result<QList<Leftover>> sweep(const Connection &connection, const SweepOptions &options, const std::stop_token &stop)
{
    return Sweep(connection, options, stop).run();
}

QStringList sweepLedgers(const Connection &connection, const std::stop_token &stop)
{
    std::vector<std::unique_ptr<Ledger>> ledgers = Ledger::openAll(connection);
    std::erase_if(ledgers, [](const std::unique_ptr<Ledger> &ledger) { return !isDue(*ledger); });
    if (ledgers.empty())
        return {};
    const TimeLimit limit(longestSweepBeforeRun, stop, 0s);
    ThingCalls calls = limit.callsTo(connection);
    const QString user = calls.currentUser().value_or(QString());
    QStringList sentences;
    for (const std::unique_ptr<Ledger> &ledger : ledgers) {
        if (ledger->marks().owner.compare(user, Qt::CaseInsensitive) != 0)
            continue;
        QList<Thing> things = findRecorded(calls, *ledger, false);
        removeInOrder(calls, things);
        strikeOff(*ledger, things);
        if (const auto count = static_cast<int>(std::ranges::count(things, Fate::Removed, &Thing::fate)); count > 0) {
            sentences.append(
                Tr::tr("Removed %n thing(s) that the run %1 had left.", nullptr, count).arg(ledger->marks().runId));
        }
        sentences += whatStays(things);
    }
    return sentences;
}

} // namespace flowbench
