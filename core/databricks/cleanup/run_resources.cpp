#include "core/databricks/cleanup/run_resources.h"

#include "core/databricks/cleanup/removal.h"
#include "core/run/deploy/resource_calls.h"
#include "core/run/deploy/workspace_files.h"

#include <QUuid>

namespace flowbench {
namespace {

using namespace std::chrono_literals;
using Kind = RemoteResource::Kind;

constexpr int maxAttempts = 6;
constexpr auto longestCleanUp = 240s;
constexpr auto longestCleanUpAfterStop = 45s;
constexpr qsizetype maxDescriptionBytes = 27'700;

OwnershipTags ownershipTagsFor(const CopyLabel &label)
{
    return {QUuid::createUuid().toString(QUuid::Id128).left(12),
            label.runId,
            label.owner,
            label.scenario,
            label.commit,
            ciLink(QProcessEnvironment::systemEnvironment()),
            QDateTime::currentDateTimeUtc().addSecs(label.lifetime.count())};
}

/// Returns whether the request may have taken effect despite this error.
bool isUnanswered(const Error &error)
{
    return error.kind == Error::Kind::Network || error.kind == Error::Kind::Cancelled;
}

tl::unexpected<Error> taken(Kind kind, const QString &name)
{
    return fail(Error::Kind::Conflict,
                Tr::tr("The %1 %2 exists already, and is not this run's.").arg(kindName(kind), name));
}

} // namespace

struct RunResources::State {
    State(Connection workspace, CopyLabel whose, const std::stop_token &stop)
        : connection(std::move(workspace)), label(std::move(whose)), ownership(ownershipTagsFor(label)),
          calls(connection, stop)
    {
    }

    [[nodiscard]] Result<> write(const Ledger::Entry &entry)
    {
        if (!ledger) {
            std::unique_ptr<Ledger> created = TRY(Ledger::create(connection, ownership));
            ledger = std::move(created);
        }
        return ledger->write(entry);
    }

    /// Creates a resource without duplicating it: `ask` is retried only after a lookup by name shows no match.
    [[nodiscard]] Result<QString> createOnce(Kind kind, const QString &name,
                                             const std::function<Result<QString>()> &ask)
    {
        Ledger::Entry entry{kind, name};
        for (int attempt = 1;; ++attempt) {
            if (!sleepFor((attempt - 1) * (attempt - 1) * 300ms, calls.stopToken()))
                return cancelled();
            ++entry.unanswered;
            entry.askedAt = QDateTime::currentDateTimeUtc();
            TRY(write(entry));
            const Result<QString> answer = ask();
            if (answer && !answer->isEmpty())
                return confirm(entry, *answer);
            const Error error =
                answer ? Error{Error::Kind::Network, Tr::tr("The workspace's answer has no id.")} : answer.error();

            // Look the name up even after a rejection, which may be the response to a request that was sent twice.
            const Result<QList<RemoteResource>> found = calls.named(kind, name);
            for (const RemoteResource &resource : found.value_or(QList<RemoteResource>())) {
                if (resource.ownership.id == ownership.id)
                    return confirm(entry, resource.id);
            }
            const bool isTaken = found && !found->isEmpty() && kind == Kind::Schema;
            if (isTaken || !isUnanswered(error)) {
                entry.isGone = --entry.unanswered == 0 && found && kind != Kind::Folder;
                std::ignore = write(entry);
                return isTaken ? taken(kind, name) : fail(error);
            }
            if (!found || attempt == maxAttempts)
                return fail(error);
        }
    }

    [[nodiscard]] QString confirm(Ledger::Entry entry, const QString &id)
    {
        entry.id = id;
        --entry.unanswered;
        std::ignore = write(entry); // The name is already in the ledger, and is enough to find the resource.
        return id;
    }

    [[nodiscard]] QJsonObject marked(Kind kind, QJsonObject settings, const QString &name)
    {
        const QJsonObject tags = ownership.tags(connection.host);
        if (kind == Kind::Alert) { // Alerts have no tags, so the description carries them.
            settings.insert(u"display_name", name);
            settings.insert(u"custom_description", QString(settings.value(u"custom_description").toString() + u'\n'
                                                           + QString::fromUtf8(compactJson(tags))));
            return settings;
        }
        QStringList dropped;
        settings.insert(u"name", name);
        settings.insert(u"tags", mergedTags(settings.value(u"tags").toObject(), tags, dropped));
        if (!dropped.isEmpty()) {
            warnings.append(Tr::tr("Databricks allows 25 tags, so Flowbench's own replace these in the copy: %1.")
                                .arg(dropped.join(u", ")));
        }
        if (kind == Kind::Job) {
            const QString both = ownership.sentence() + u"\n\n"_s + settings.value(u"description").toString();
            settings.insert(u"description",
                            both.toUtf8().size() > maxDescriptionBytes ? ownership.sentence() : both.trimmed());
        }
        return settings;
    }

    Connection connection;
    CopyLabel label;
    OwnershipTags ownership;
    RemoteResourceClient calls;
    std::unique_ptr<Ledger> ledger; ///< Exists from the first creation until removeAll() or keepAll().
    qsizetype copyCount = 0;
    QStringList warnings;
};

RunResources::RunResources(Connection connection, CopyLabel label, const std::stop_token &stop)
    : m_state(std::make_unique<State>(std::move(connection), std::move(label), stop))
{
}

RunResources::~RunResources()
{
    std::ignore = removeAll();
}

QString RunResources::schemaName(const QString &catalog, const CopyLabel &label)
{
    return u"%1.flowbench_%2_%3"_s.arg(catalog, slug(label.owner.section(u'@', 0, 0)).left(20), slug(label.runId));
}

QString RunResources::helperFolder(const CopyLabel &label)
{
    return helperFoldersOf(label.owner) + u"/run_"_s + slug(label.runId);
}

Result<> RunResources::createSchema(const QString &catalog)
{
    static const QRegularExpression allowed(uR"(\A[^./\s\p{C}]+\z)"_s);
    if (!catalog.contains(allowed))
        return badInput(Tr::tr("'%1' is not the name of a catalog.").arg(catalog));
    State &state = *m_state;
    const QString name = schemaName(catalog, state.label);
    const QJsonObject body{{u"catalog_name"_s, catalog},
                           {u"name"_s, name.section(u'.', 1)},
                           {u"comment"_s, state.ownership.sentence()},
                           {u"properties"_s, state.ownership.tags(state.connection.host)}};
    const auto ask = [&] {
        return state.calls.rest().post(u"/api/2.1/unity-catalog/schemas"_s, body).map([&](const QJsonObject &) {
            return name;
        });
    };
    return state.createOnce(Kind::Schema, name, ask).map([](const QString &) {}).map_error([&](Error error) {
        if (error.kind == Error::Kind::Cancelled)
            return error;
        error.message = Tr::tr("Cannot create the scratch schema in the catalog '%1'. %2").arg(catalog, error.message);
        if (error.kind == Error::Kind::NotFound)
            error.kind = Error::Kind::BadInput;
        return error;
    });
}

Result<> RunResources::createHelperFolder()
{
    State &state = *m_state;
    RestClient &rest = state.calls.rest();
    const QString path = helperFolder(state.label);
    // Check first, because mkdirs also succeeds if the folder already exists.
    const JsonResult before = rest.get(u"/api/2.0/workspace/get-status"_s, {{u"path"_s, path}});
    if (before || before.error().kind != Error::Kind::NotFound)
        return before ? taken(Kind::Folder, path) : fail(before.error());
    QJsonObject marker = state.ownership.tags(state.connection.host);
    marker.insert(u"flowbench", 1);
    const auto ask = [&] {
        return rest.postRepeatable(u"/api/2.0/workspace/mkdirs"_s, {{u"path"_s, path}})
            .and_then([&](const QJsonObject &) { return uploadFile(rest, markerIn(path), compactJson(marker)); })
            .map([&] { return path; });
    };
    return state.createOnce(Kind::Folder, path, ask).map([](const QString &) {});
}

Result<QString> RunResources::create(const QString &kind, const QJsonObject &settings)
{
    const std::optional<Kind> known = kindForName(kind.left(kind.size() - 1));
    if (!known || RemoteResource{*known}.isKnownByName())
        return badInput(Tr::tr("Flowbench makes no copies of %1.").arg(kind));
    State &state = *m_state;
    const QString original = settings[*known == Kind::Alert ? u"display_name"_s : u"name"_s].toString();
    const QString name = state.ownership.copyName(original, ++state.copyCount);
    const Resource resource{kind, {}, state.marked(*known, settings, name)};
    return state.createOnce(*known, name, [&] { return ResourceCalls(state.calls.rest()).create(resource); });
}

Result<> RunResources::resetJob(qint64 jobId, const QJsonObject &settings)
{
    State &state = *m_state;
    for (const Ledger::Entry &entry : state.ledger ? state.ledger->entries() : QList<Ledger::Entry>()) {
        if (entry.kind != Kind::Job || entry.id != QString::number(jobId))
            continue;
        QJsonObject changed = state.marked(Kind::Job, settings, entry.name);
        changed.remove(u"access_control_list");
        TRY(state.calls.rest().postRepeatable(u"/api/2.2/jobs/reset"_s,
                                              {{u"job_id"_s, jobId}, {u"new_settings"_s, changed}}));

        return {};
    }
    return badInput(Tr::tr("The job %1 is not one of this run's copies.").arg(jobId));
}

QStringList RunResources::warnings() const
{
    QStringList warnings = m_state->warnings;
    warnings.removeDuplicates();
    return warnings;
}

QStringList RunResources::removeAll()
{
    const std::unique_ptr<Ledger> ledger = std::move(m_state->ledger);
    if (!ledger)
        return {};
    const TimeLimit limit(longestCleanUp, m_state->calls.stopToken(), longestCleanUpAfterStop);
    RemoteResourceClient calls = limit.callsTo(m_state->connection);
    QList<RemoteResource> resources = findRecorded(calls, *ledger, true);
    removeInOrder(calls, resources);
    markRemovedEntries(*ledger, resources);
    return leftoverMessages(resources);
}

QString RunResources::keepAll()
{
    const std::unique_ptr<Ledger> ledger = std::move(m_state->ledger);
    if (!ledger)
        return {};
    const Result<> kept = ledger->markKept();
    const TimeLimit limit(longestCleanUpAfterStop, m_state->calls.stopToken(), longestCleanUpAfterStop);
    RemoteResourceClient calls = limit.callsTo(m_state->connection);
    QList<RemoteResource> twins = findRecorded(calls, *ledger, true);
    twins.removeIf([](const RemoteResource &resource) {
        return resource.proof != RemoteResource::OwnershipEvidence::OwnershipTags || resource.isKnownByName();
    });
    removeInOrder(calls, twins); // A duplicate that survives is removed later with the other resources.
    if (!kept)
        return Tr::tr("What this run created stays only until the next run or sweep. %1").arg(kept.error().message);
    return Tr::tr("What this run created stays in the workspace until %1. `flowbench sweep --unexpired --profile %2` "
                  "removes it sooner.")
        .arg(m_state->ownership.expiry.toString(Qt::ISODate), m_state->connection.profile);
}

} // namespace flowbench
