#include "core/databricks/cleanup/removal.h"

#include <QDeadlineTimer>

namespace flowbench {
namespace {

using namespace std::chrono_literals;
using Fate = Leftover::Fate;
using Kind = Thing::Kind;

constexpr auto longestCancel = 150s;
constexpr auto longestRetries = 40s;
/// For this long a request without an answer may still take effect.
constexpr auto longestDelay = 600s;

QString reasonFor(const Error &error)
{
    return error.kind == Error::Kind::Cancelled ? Tr::tr("There was no time left for it.") : error.message;
}

QString lostMarks()
{
    return Tr::tr("It no longer has Flowbench's name and tags.");
}

QList<Thing> findEntry(ThingCalls &calls, const Ledger::Entry &entry, const Marks &marks, bool isOwn)
{
    QList<Thing> things;
    const auto add = [&](const QString &id, Thing::Proof proof) -> Thing & {
        return things.emplace_back(Thing{entry.kind, id, entry.name, marks, proof});
    };
    // Anyone may have dropped a schema and made another of its name.
    const bool isProven = isOwn && !entry.id.isEmpty() && entry.kind != Kind::Schema;
    if (isProven)
        add(entry.id, Thing::Proof::Answer);
    if (isProven && entry.kind == Kind::Folder)
        return things;

    Result<QList<Thing>> found = calls.named(entry.kind, entry.name);
    if (found && !isProven && !entry.id.isEmpty() && !Thing{entry.kind}.isKnownByName()
        && std::ranges::find(*found, entry.id, &Thing::id) == found->end()) {
        // A list may lag. A job that was deleted can be answered with 403.
        if (const Result<Thing> thing = calls.read(entry.kind, entry.id))
            found->append(*thing);
        else if (thing.error().kind != Error::Kind::NotFound && thing.error().kind != Error::Kind::Unauthorized)
            found = fail(thing.error());
    }
    if (!found) {
        add(isProven ? QString() : entry.id, Thing::Proof::Marks).settle(Fate::Failed, reasonFor(found.error()));
        return things;
    }
    for (const Thing &thing : std::as_const(*found)) {
        if (isProven && thing.id == entry.id)
            continue;
        if (thing.marks.id == marks.id || (thing.proof == Thing::Proof::Emptiness && entry.id.isEmpty()))
            add(thing.id, thing.proof);
        else if (thing.id == entry.id)
            add(thing.id, thing.proof).settle(Fate::Kept, lostMarks());
    }
    return things;
}

void stopAll(ThingCalls &calls, QList<Thing> &things)
{
    const QDeadlineTimer deadline(longestCancel);
    for (auto pause = 100ms;; pause = std::min(2 * pause, 3000ms)) {
        // All of them each time, since a run that is ending may still start another's.
        QList<Thing *> busy;
        for (Thing &thing : things) {
            if (const Result<bool> was = thing.isDue() && thing.canRun() ? calls.interrupt(thing) : false; !was)
                thing.settle(Fate::Failed, reasonFor(was.error()));
            else if (*was)
                busy.append(&thing);
        }
        if (busy.isEmpty() || deadline.hasExpired() || !sleepFor(pause, calls.stopToken())) {
            for (Thing *thing : std::as_const(busy))
                thing->settle(Fate::Failed, Tr::tr("It was told to stop, and still runs."));
            return;
        }
    }
}

void removeOne(ThingCalls &calls, Thing &thing)
{
    if (thing.proof == Thing::Proof::Marks) {
        const Result<Thing> now = calls.read(thing.kind, thing.id);
        if (!now && now.error().kind == Error::Kind::NotFound)
            return thing.settle(Fate::Removed);
        if (!now)
            return thing.settle(Fate::Failed, reasonFor(now.error()));
        if (now->marks.id != thing.marks.id)
            return thing.settle(Fate::Kept, lostMarks());
    }
    if (const Result<> removed = calls.remove(thing))
        thing.settle(Fate::Removed);
    else if (thing.proof == Thing::Proof::Emptiness && removed.error().code == u"DIRECTORY_NOT_EMPTY")
        thing.settle(Fate::Kept, lostMarks());
    else
        thing.settle(Fate::Failed, reasonFor(removed.error()));
}

} // namespace

TimeLimit::TimeLimit(std::chrono::seconds limit, const std::stop_token &outer, std::chrono::seconds grace)
    : m_clock([this, limit, outer, grace](const std::stop_token &done) {
          const auto end = std::chrono::steady_clock::now() + limit;
          std::stop_source woken;
          const auto wake = [&woken] { woken.request_stop(); };
          const std::stop_callback onDone(done, wake);
          const std::stop_callback onOuter(outer, wake);
          if (!sleepFor(limit, woken.get_token())) {
              const auto left = std::chrono::ceil<std::chrono::seconds>(end - std::chrono::steady_clock::now());
              std::ignore = sleepFor(std::min(grace, left), done);
          }
          m_passed.request_stop();
      })
{
}

ThingCalls TimeLimit::callsTo(Connection connection) const
{
    connection.retryTimeout = std::min<std::chrono::milliseconds>(connection.retryTimeout, longestRetries);
    return {connection, m_passed.get_token()};
}

QList<Thing> findRecorded(ThingCalls &calls, const Ledger &ledger, bool isOwn)
{
    QList<Thing> things;
    for (const Ledger::Entry &entry : ledger.entries())
        things += findEntry(calls, entry, ledger.marks(), isOwn);
    return things;
}

void removeInOrder(ThingCalls &calls, QList<Thing> &things)
{
    std::ranges::stable_sort(things, {}, &Thing::kind);
    stopAll(calls, things);
    bool isNeeded = std::ranges::any_of(
        things, [](const Thing &thing) { return thing.canRun() && thing.fate == Fate::Failed && !thing.id.isEmpty(); });
    for (Thing &thing : things) {
        if (thing.isDue() && !thing.canRun() && isNeeded)
            thing.settle(Fate::Failed, Tr::tr("A copy that stays may still use it."));
        else if (thing.isDue())
            removeOne(calls, thing);
        // A pipeline whose schema is gone may be impossible to delete.
        isNeeded |= thing.kind == Kind::Pipeline && thing.fate == Fate::Failed;
    }
}

void strikeOff(Ledger &ledger, const QList<Thing> &things)
{
    for (Ledger::Entry entry : ledger.entries()) {
        const int unanswered = entry.unanswered;
        bool isLeft = false;
        for (const Thing &thing : things) {
            if (thing.name != entry.name)
                continue;
            isLeft |= thing.fate == Fate::Failed;
            if (thing.fate == Fate::Removed && thing.id != entry.id)
                --entry.unanswered;
        }
        const bool mayStillCome =
            entry.unanswered > 0 && entry.askedAt.addSecs(longestDelay.count()) > QDateTime::currentDateTimeUtc();
        entry.isGone = !isLeft && !mayStillCome;
        if (entry.isGone || entry.unanswered != unanswered)
            std::ignore = ledger.write(entry); // At worst it is looked for once more.
    }
    ledger.discardIfEmpty();
}

QStringList whatStays(const QList<Thing> &things)
{
    QStringList sentences;
    for (const Thing &thing : things) {
        if (thing.fate == Fate::Failed) {
            sentences.append(Tr::tr("The %1 '%2' may still be there; `flowbench sweep` tries again. %3")
                                 .arg(kindName(thing.kind), thing.name, thing.reason));
        } else if (thing.fate == Fate::Kept) {
            sentences.append(Tr::tr("The %1 '%2' stays. %3").arg(kindName(thing.kind), thing.name, thing.reason));
        }
    }
    sentences.removeDuplicates();
    return sentences;
}

} // namespace flowbench
