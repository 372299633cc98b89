#include "core/run/client/run_tree.h"

#include "core/model/jobs/parameters.h"
#include "core/run/client/known_values.h"
#include "core/run/client/responses.h"
#include "core/run/client/run_links.h"

namespace flowbench {
namespace {

/// How many polls an ended run may still list an unfinished task before its listing is taken as final.
constexpr int mostOverdueReadings = 8;
/// How many polls a run whose tasks have all ended may stay in a state that this version does not know.
constexpr int mostUnknownReadings = 20;

bool haveAllEnded(const QJsonValue &entries)
{
    const QJsonArray all = entries.toArray();
    return std::all_of(all.begin(), all.end(), [](const QJsonValue &entry) { return hasEnded(readState(entry)); });
}

/// Adds back attempts from the previous poll. None ever leaves a run, but one is missed if it moves to an earlier page.
QJsonArray withEarlierAttempts(QJsonArray tasks, const QJsonArray &earlier)
{
    QSet<qint64> ids;
    for (const QJsonValue entry : std::as_const(tasks))
        ids.insert(entry[u"run_id"].toInteger());
    for (const QJsonValue entry : earlier) {
        if (const qint64 id = entry[u"run_id"].toInteger();
            id != 0 && !ids.contains(id) && readState(entry) != State::Waiting)
            tasks.append(entry);
    }
    return tasks;
}

bool hasUnknownTask(const RunRecord &record)
{
    const auto isUnknown = [](const TaskRecord &task) { return task.state == State::Unknown; };
    return std::ranges::any_of(record.tasks, [&](const TaskRecord &task) {
        return isUnknown(task) || std::ranges::any_of(task.iterations, isUnknown)
               || (task.child && task.child->result == State::Unknown);
    });
}

} // namespace

Result<bool> RunListing::readNext(RestClient &rest, qint64 runId, bool hasOwnerEnded)
{
    if (!pages)
        pages.emplace(runId);
    if (const Result<> read = pages->readNext(rest); !read) {
        pages.reset();
        return fail(read.error());
    }
    if (!pages->isWhole())
        return false;
    const QJsonArray earlier = run.value(u"tasks").toArray();
    run = pages->run();
    run.insert(u"tasks", withEarlierAttempts(run.value(u"tasks").toArray(), earlier));
    pageCount = pages->pageCount();
    pages.reset();

    const bool isOver = hasEnded(readState(run));
    const bool isIdle = haveAllEnded(run.value(u"tasks")) && haveAllEnded(run.value(u"iterations"));
    const bool isOverdue = isOver || hasOwnerEnded;
    overdueReadings = isOverdue || (isIdle && hasUnknownProgress(run)) ? overdueReadings + 1 : 0;
    isFinal = (isOver && isIdle) || overdueReadings > (isOverdue ? mostOverdueReadings : mostUnknownReadings);
    return true;
}

QString failureOf(const PendingFetch &fetch)
{
    using enum AttemptReader::Part;
    if (!fetch.part)
        return Tr::tr("Its iterations or its child run could not be read.");
    return fetch.part == Parameters ? Tr::tr("Its parameters could not be read.")
           : fetch.part == Cells    ? Tr::tr("Its cells and printed text could not be read.")
           : fetch.part == Update   ? Tr::tr("Its update could not be read.")
                                    : Tr::tr("Its output could not be read.");
}

RunTree::RunTree(QUrl host, qint64 runId, FetchOptions options)
    : m_host(std::move(host)), m_runId(runId), m_options(std::move(options))
{
}

RunRecord RunTree::build()
{
    m_pending.clear();
    return jobRun(m_runId);
}

RunRecord RunTree::jobRun(qint64 runId)
{
    const RunListing &listed = listing(runId);
    const QJsonObject &run = listed.run;
    RunRecord record = readJobRun(run);
    record.id = QString::number(runId);
    record.runId = runId;
    record.job = m_options.jobKeys.value(record.jobId);
    if (m_options.isLocal) {
        record.workspace = u"local"_s;
        record.parameters = listed.resolvedParameters.value_or(record.parameters);
    } else {
        record.workspace = m_host.toString(QUrl::RemoveUserInfo | QUrl::StripTrailingSlash);
        record.pageUrl = runPageOn(m_host, run[u"run_page_url"].toString(), record.jobId, runId);
        resolveJobParameters(record, run[u"trigger"].toString());
    }

    const AttemptReader::Context context{.jobParameters = record.parameters,
                                         .legacyParameters = run[u"overriding_parameters"].toObject(),
                                         .isOver = listed.isFinal,
                                         .localRunId = m_options.isLocal ? m_runId : 0};
    const QList<Entries> tasks = attemptsByTask(run[u"tasks"].toArray());
    m_openRuns.append(runId);
    for (const Entries &attempts : tasks)
        record.tasks.insert(attempts.last()[u"task_key"].toString(), task(attempts, record, context));
    m_openRuns.removeLast();
    record.parameters.insert(m_learntParameters.value(runId));
    for (const Entries &attempts : tasks) {
        if (!m_options.isLocal && attempts.last().contains(u"for_each_task"))
            addLoopInputs(record, Task::fromSettings(attempts.last()));
    }

    const bool isSuccess = record.result == State::Success || record.result == State::SuccessWithFailures;
    if (record.result == State::Unknown || (listed.isFinal && !hasEnded(record.result))) {
        record.result = State::Unknown;
        record.message = Tr::tr("The workspace left it in a state that tells no result: %1.").arg(stateAsGiven(run));
    } else if (isSuccess && hasUnknownTask(record)) {
        record.result = State::Unknown;
        record.message =
            Tr::tr("The workspace says %1, but tells no result of some of its tasks.").arg(stateAsGiven(run));
    }
    return record;
}

TaskRecord RunTree::task(const Entries &attempts, RunRecord &owner, AttemptReader::Context context)
{
    const QString key = attempts.last()[u"task_key"].toString();
    context.wantsCells = m_openRuns.size() > 1 || !m_options.withoutCells.contains(key);
    m_taskKeys.append(key);
    // Go backwards, so that the last attempt's fetches are queued first.
    QList<TaskRecord> records;
    for (auto entry = attempts.crbegin(); entry != attempts.crend(); ++entry)
        records.prepend(attemptOf(*entry, owner, context));
    m_taskKeys.removeLast();
    return mergeAttempts(records);
}

TaskRecord RunTree::attemptOf(const QJsonObject &entry, RunRecord &owner, const AttemptReader::Context &context)
{
    const qint64 runId = entry[u"run_id"].toInteger();
    if (runId == 0)
        return AttemptReader().read(entry, context);
    if (const auto known = m_finished.constFind(runId); known != m_finished.cend()) {
        if (known->state == readTaskState(entry))
            return *known;
        // A repair has restarted the task.
        m_finished.remove(runId);
        m_attempts.erase(runId);
        m_listings.erase(runId);
    }

    AttemptReader &polled = attempt(runId);
    TaskRecord record = polled.read(entry, context);
    if (!m_options.isLocal)
        record.pageUrl = runPageOn(m_host, entry[u"run_page_url"].toString(), owner.jobId, runId);
    const qsizetype earlierFetches = m_pending.size();
    for (const AttemptReader::Part part : polled.wanted())
        m_pending.append({runId, part, m_taskKeys, runId, record.state});

    if (const QJsonObject received = polled.receivedParameters().toObject(); receivesJobParameters(polled.task())) {
        for (const auto &[name, written] : context.jobParameters.asKeyValueRange()) {
            if (!m_options.isLocal && received.contains(name) && hasReferences(written))
                m_learntParameters[owner.runId].insert(name, received[name].toString());
        }
    }
    const bool hasBegun = hasStarted(record) && record.state != State::Pending && record.reusedFrom.isEmpty();
    if (polled.task().isLoop() && hasBegun && follow(runId, record)) {
        AttemptReader::Context ofLoop = context;
        ofLoop.isOver = listing(runId).isFinal;
        ofLoop.isIteration = true;
        for (const Entries &attempts : attemptsByIteration(listing(runId).run.value(u"iterations").toArray()))
            record.iterations.append(task(attempts, owner, ofLoop));
    }
    if (const qint64 childId = polled.childRunId();
        childId != 0 && !m_openRuns.contains(childId) && follow(childId, record)) {
        RunRecord child = jobRun(childId);
        child.passed = child.result == State::Success;
        record.child = std::make_shared<const RunRecord>(std::move(child));
    }
    record.awaitsOutputs = hasEnded(record.state) && m_pending.size() > earlierFetches;
    if (!hasEnded(record.state) || record.awaitsOutputs)
        return record;
    if (record.state == State::Success && record.stats && record.stats->total > record.iterations.size())
        m_gaps.append(Tr::tr("Task '%1': The workspace does not list all its iterations.").arg(m_taskKeys.join(u'.')));
    m_finished.insert(runId, record);
    return record;
}

bool RunTree::follow(qint64 listedId, const TaskRecord &owner)
{
    const RunListing &listed = listing(listedId);
    if (!listed.isFinal)
        m_pending.append({listedId, std::nullopt, m_taskKeys, owner.runId, owner.state});
    return !listed.run.isEmpty();
}

} // namespace flowbench
