#include "core/run/drafting/learner.h"

#include "core/common/base/files.h"
#include "core/common/base/folders.h"
#include "core/databricks/preflight/data_names.h"
#include "core/databricks/remote/sql_types.h"
#include "core/model/bundle/synced_files.h"
#include "core/model/scenario/make_copy.h"
#include "core/model/scenario/values.h"
#include "core/run/drafting/needs.h"

#include <QRegularExpression>

namespace flowbench {
namespace {

/// Code that checks a count mostly says which it wants, as in "expected 150 rows, found 4".
QStringList countsAskedFor(const RunRecord &record)
{
    static const QRegularExpression check(uR"(\A(AssertionError|ValueError|RuntimeError|Exception)\z)"_s);
    static const QRegularExpression count(uR"((?<![\w.,-])(?!4\b)([1-9]\d{0,2}|1000)(?![\w%-]|[.,]\d))"_s);
    QStringList counts;
    for (const FailedTask &task : failedTasks(record)) {
        for (const QRegularExpressionMatch &match : count.globalMatch(task.error.message))
            counts += task.error.type.contains(check) ? QStringList{match.captured()} : QStringList();
    }
    return counts.mid(0, 2);
}

QStringList failuresOfGiven(const RunRecord &record)
{
    QStringList texts;
    for (const Mismatch &failure : record.failures) {
        if (failure.path == u"given")
            texts.append(failure.actual.toString());
    }
    return texts;
}

} // namespace

QList<FailedTask> failedTasks(const RunRecord &record)
{
    QList<FailedTask> failed;
    for (const auto &[key, task] : record.tasks.asKeyValueRange()) {
        const auto iteration =
            std::ranges::find_if(task.iterations, [](const TaskRecord &one) { return one.error.has_value(); });
        const QList<FailedTask> inner = task.child ? failedTasks(*task.child) : QList<FailedTask>();
        if (iteration != task.iterations.end())
            failed.append({task.bodyKey.isEmpty() ? key : task.bodyKey, iteration->error.value_or(TaskError()),
                           iteration->kind(), iteration->parameters});
        else if (!inner.isEmpty())
            failed.append({key, inner.first().error, task.kind()});
        else if (task.error || task.state == State::Failed || task.state == State::TimedOut)
            failed.append({key, task.error.value_or(TaskError{.message = task.message}), task.kind(), task.parameters});
    }
    return failed;
}

Result<RunRecord> finished(const Result<RunRecord> &record, const std::stop_token &stop)
{
    if (stop.stop_requested())
        return cancelled();
    return record && !record->machineFault.isEmpty() ? fail(Error::Kind::Unavailable, record->machineFault) : record;
}

Learner::Learner(const DraftRequest &request, const RunListener &listener, std::stop_token stop)
    : m_request(request), m_listener(listener), m_stop(std::move(stop)), m_base(request.subject.scenario),
      m_bundle(request.subject.bundle), m_samples(m_bundle, m_stop)
{
}

Result<> Learner::start()
{
    // Noon leaves room in the day for rows from before the run.
    const qint64 noon = QDateTime(QDateTime::currentDateTimeUtc().date(), QTime(12, 0), Qt::UTC).toMSecsSinceEpoch();
    m_now = QDateTime::fromMSecsSinceEpoch(ScenarioSpec::read(m_base).nowMs.value_or(noon), Qt::UTC);
    TRY(supplyVariables());
    pinClockAndTrigger();
    return readCode();
}

Result<> Learner::supplyVariables()
{
    for (const BundleVariable &variable : std::as_const(m_bundle.variables)) {
        if (variable.needsValue() && !variable.isComplex) {
            Supply &supply = m_supplies.add(inputKinds::parameter, variable.name, inputSources::placeholder);
            supply.origin = placeholderFor(variable.name, m_now);
            supply.fields = {{u"variables"_s, variable.name}};
        }
    }
    if (const Scenario scenario = m_supplies.addedTo(m_base, {}, false);
        !m_supplies.inputs.isEmpty() || !scenario.defaults.entries().isEmpty())
        m_bundle = TRY(loadRunnable(scenario, m_bundle.loadedWith)).bundle;
    return {};
}

void Learner::pinClockAndTrigger()
{
    const auto setIfMissing = [this](const JsonPath &field, const QString &value) {
        if (!m_base.at(field).hasValue())
            m_base.set(field, yaml::Node::scalar(value));
    };
    setIfMissing({u"now"_s}, m_now.toString(Qt::ISODate));
    const Job job = originalJob(m_bundle, m_base);
    for (const TriggerReference &reference : triggerReferences(job)) {
        if (reference.required && !triggerFields(m_base).contains(reference.path))
            setIfMissing({u"trigger"_s, reference.path}, reference.example);
    }
    if (readsBackfill(job))
        setIfMissing({u"backfill"_s}, m_now.date().toString(Qt::ISODate));
}

Result<> Learner::readCode()
{
    // A job that is added has needs of its own.
    for (qsizetype jobs = -1; std::exchange(jobs, m_supplies.jobs.size()) != m_supplies.jobs.size();) {
        const Scenario scenario = m_supplies.addedTo(m_base, {}, false);
        m_uses = TRY(BundleUses::read(m_bundle, scenario, m_stop));
        // A table's uses tell more of its columns than the code that stores a web server's answer does.
        for (const CodeUse &use : std::as_const(m_uses.own)) {
            if (use.kind == inputKinds::http && m_supplies.jobs.contains(use.helperJob))
                return passOver({use.helperJob});
        }
        for (const Need &need : needsOf(m_bundle, scenario, m_uses)) {
            if (need.isGiven || need.name.contains(preflight::unknownText)
                || m_supplies.inputs.contains({need.kind, need.name}))
                continue;
            TRY(isData(need.kind) ? chooseSource(need.name) : Result<>());
            if (need.kind == inputKinds::code && !givenFilePath(need.name).isEmpty())
                supplyFromRepository(need.name);
        }
    }
    static const QRegularExpression changeFeed(u"(?i)readChange(Feed|Data)|table_changes"_s);
    m_supplies.hasChangeFeeds =
        std::ranges::any_of(m_uses.files, [](const QString &file) { return codeIn(file).contains(changeFeed); });
    return {};
}

/// Code often names a file of its own repository by the place where its author keeps that in the workspace.
void Learner::supplyFromRepository(const QString &path)
{
    if (const QString copy = m_samples.forCode(path, m_bundle); !copy.isEmpty())
        m_supplies.add(inputKinds::code, path, inputSources::sample).origin = copy;
}

/// Adds the input if there is a better source for it than its uses.
Result<> Learner::chooseSource(const QString &name, const QString &format)
{
    const QString kind = kindOfData(name);
    QStringList makers = m_uses.makersOf(name);
    const bool areUsable =
        std::ranges::none_of(makers, [this](const QString &job) { return m_failedJobs.contains(job); });
    const auto isReadByHelper = [&](const CodeUse &use) { return use.name == name && makers.contains(use.helperJob); };
    if (!makers.isEmpty() && areUsable && std::ranges::none_of(m_uses.own, isReadByHelper)) {
        m_supplies.add(kind, name, inputSources::job).origin = makers.last();
        makers.removeIf(
            [this](const QString &job) { return textsOf(m_base.at({u"given"_s, u"jobs"_s})).contains(job); });
        // What is found later is needed earlier, since it is a need of the jobs before it.
        m_supplies.jobs = makers + m_supplies.jobs;
        m_supplies.jobs.removeDuplicates();
        return {};
    }
    if (const QString sample = kind == inputKinds::files   ? m_samples.forFiles(name, format)
                               : kind == inputKinds::topic ? QString()
                                                           : m_samples.forTable(name.section(u'/', -1));
        !sample.isEmpty()) {
        m_supplies.add(kind, name, inputSources::sample).origin = sample;
        return {};
    }
    if (const std::optional<QString> real =
            kind == inputKinds::table && m_request.realSchema ? TRY(m_request.realSchema(name)) : std::nullopt) {
        m_supplies.add(kind, name, inputSources::workspace).known.insert(u"declared", *real);
        return {};
    }
    const auto listing = std::ranges::find_if(
        m_uses.own, [&](const CodeUse &use) { return !use.makes() && !use.columns.isEmpty() && use.covers(name); });
    if (listing != m_uses.own.end()) {
        const bool hasTypes =
            std::ranges::any_of(listing->columns, [](const auto &column) { return !column.second.isEmpty(); });
        m_supplies.add(kind, name, hasTypes ? inputSources::declared : inputSources::uses)
            .known.insert(u"listed", arrayOf(listing->columns, [](const auto &column) {
                              return QJsonObject{{u"name"_s, column.first}, {u"type"_s, column.second}};
                          }));
    }
    return {};
}

/// Which input a column was put into rests on the columns that the others had.
void Learner::startOver()
{
    m_supplies.inputs.removeIf(
        [](const auto &entry) { return entry.value().isDrafted() && entry.value().known.isEmpty(); });
    for (Supply &input : m_supplies.inputs)
        input.learned = {};
}

QStringList Learner::withheld() const
{
    QStringList names = m_made.keys();
    for (const CodeUse &use : m_uses.own) {
        if (use.makes() && !use.name.contains(preflight::unknownText) && !creatorsOf(use.name, m_uses.own).isEmpty())
            names.append(use.name);
    }
    for (const Supply &input : m_supplies.inputs) {
        if (!input.isDrafted() && input.source != inputSources::placeholder)
            names.append(input.name);
    }
    names.removeIf([this](const QString &name) { return m_required.contains(name); });
    return names;
}

Result<Scenario> Learner::prepareRound()
{
    TRY(makeFolder(cacheFolder())); // Tasks have a /tmp of their own.
    for (const QFileInfo &killed : QDir(cacheFolder()).entryInfoList({u"draft.*"_s}, QDir::Dirs)) {
        if (killed.lastModified().addDays(1) < QDateTime::currentDateTime())
            std::ignore = removeTree(killed.filePath());
    }
    const QTemporaryDir &folder = m_folder.emplace(cacheFolder() + u"/draft"_s);
    QJsonArray inputs = arrayOf(m_answers.objects(), std::identity());
    TextMap files;
    QStringList reads;
    for (const Supply &input : std::as_const(m_supplies.inputs)) {
        if (!input.isDrafted())
            continue;
        if (input.kind == inputKinds::http) {
            files[input.name] =
                folder.filePath(u"given/%1-%2"_s.arg(files.size()).arg(input.learned[u"file"].toString()));
            TRY(writeFile(files[input.name], input.openFixture));
            continue;
        }
        QJsonObject entry = input.learned.isEmpty() ? input.known : input.learned;
        entry.insert(u"name", input.name);
        inputs.append(entry);
        if (input.hasFixture()) {
            files[input.name] =
                folder.filePath(u"given/"_s + entry.value(u"open_file").toString(entry[u"file"].toString()));
            TRY(writeFile(files[input.name], entry.contains(u"open_file") ? input.openFixture : input.fixture));
        } else if (m_probed.contains(input.name) || input.known.contains(u"is_target")) {
            // The engine creates a table when a query names it, which `DeltaTable.forName` would not do.
            reads.append(u"SELECT * FROM "_s
                         + (input.kind == inputKinds::table ? quotedTable(input.name.split(u'.'))
                                                            : u"delta."_s + quotedName(input.name)));
        }
    }
    QJsonObject types;
    for (const CodeUse &use : std::as_const(m_uses.own)) {
        for (const auto &[column, type] : use.columns) {
            if (use.makes() && !type.isEmpty())
                types.insert(column.toLower(), type);
        }
    }
    TRY(writeFile(folder.filePath(u"facts.jsonl"_s), m_answers.firstFacts()));
    TRY(writeFile(folder.filePath(u"request.json"_s),
                  compactJson(QJsonObject{{u"now_ms"_s, m_now.toMSecsSinceEpoch()},
                                          {u"rows"_s, m_rowKinds.last()},
                                          {u"secret_placeholder"_s, secretPlaceholder},
                                          {u"withheld"_s, QJsonArray::fromStringList(withheld())},
                                          {u"types"_s, types},
                                          {u"inputs"_s, inputs}})));
    Scenario scenario = m_supplies.addedTo(m_base, files, true);
    for (const QString &key : {u"expect"_s, u"queries"_s, u"then"_s, u"lineage"_s, u"strict"_s}) {
        scenario.own.remove(key);
        scenario.defaults.remove(key);
    }
    if (const JsonPath field{u"given"_s, u"sql"_s}; !reads.isEmpty())
        scenario.set(field, listNode(reads + textsOf(scenario.at(field))));
    scenario.set({u"teardown"_s}, listNode({u"SELECT flowbench_draft_rows()"_s}));
    return scenario;
}

Result<Lesson> Learner::learn()
{
    const Scenario scenario = TRY(prepareRound());
    const Result<RunRecord> outcome =
        finished(runScenario(m_bundle, scenario, {}, m_stop, {.draftFolder = m_folder->path()}), m_stop);
    for (const Supply &input : outcome ? QList<Supply>() : m_supplies.inputs.values()) {
        if (input.source == inputSources::sample
            && outcome.error().message.contains(QFileInfo(input.origin).fileName())) {
            m_samples.reject(input.origin);
            m_supplies.inputs.remove({input.kind, input.name});
            return Lesson{{}, true};
        }
    }
    Lesson lesson{TRY(outcome)};
    for (const auto &[key, task] : lesson.record.tasks.asKeyValueRange()) {
        if (task.state == State::Success)
            m_seenTasks.insert(key);
        lesson.hasUnseenCode |= !m_seenTasks.contains(key) && task.state != State::Disabled;
    }
    lesson.hasUnseenCode |= lesson.record.result != State::Success;
    for (const FailedTask &task : m_listener.onActivity ? failedTasks(lesson.record) : QList<FailedTask>())
        m_listener.onActivity(
            Tr::tr("The task '%1' stopped at: %2").arg(task.key, task.error.message.simplified().left(200)));
    if (const QStringList doubted = doubtedJobs(lesson.record); !doubted.isEmpty()) {
        TRY(passOver(doubted));
        return Lesson{{}, true};
    }
    const QStringList jobs = m_supplies.jobs;
    TRY(takeAnswer(lesson.record));
    takeFacts();
    std::ignore = mend(lesson.record);
    if (m_supplies.jobs != jobs)
        TRY(readCode());
    return lesson;
}

/// Code may read its own table to see whether it is there yet. A draft must then leave it to the job.
bool Learner::isMadeByJob(const QJsonObject &input, const QJsonObject &outputs, const RunRecord &record)
{
    const QString name = input[u"name"].toString();
    const QStringList written = outputs.keys();
    const auto output =
        std::ranges::find_if(written, [&](const QString &one) { return CodeUse{kindOfData(name), one}.covers(name); });
    const bool isInTheWay = std::ranges::any_of(failedTasks(record), [&](const FailedTask &task) {
        return task.error.message.contains(name + u" exists already"_s)
               || (output != written.end() && task.error.details.contains(u"do not match the existing table"));
    });
    const bool isCreated = isInTheWay || (output != written.end() && outputs[*output].toBool());
    const bool isFilled = output != written.end() && !input[u"is_target"].toBool();
    if (m_required.contains(name) || (!isCreated && !isFilled))
        return false;
    QStringList &creators = m_made[name];
    for (const auto &[key, task] : record.tasks.asKeyValueRange()) {
        if (isCreated && (task.data.writes.contains(name) || (isInTheWay && task.pipeline)))
            creators.append(key);
    }
    return true;
}

Result<> Learner::takeAnswer(const RunRecord &record)
{
    const Result<QJsonValue> answer = readFile(m_folder->filePath(u"answer.json"_s)).and_then(parseJson);
    if (!answer)
        return fail(Error::Kind::Unavailable,
                    Tr::tr("The rows could not be drafted. %1")
                        .arg(record.failures.value(record.failures.size() - 1).actual.toString()));
    m_unmet.clear();
    for (const QJsonValue unmet : (*answer)[u"unmet"].toArray())
        m_unmet.insert(unmet[u"output"].toString(), unmet[u"condition"].toString());
    bool hasBetterSource = false;
    for (const QJsonValue entry : (*answer)[u"inputs"].toArray()) {
        const QJsonObject input = entry.toObject();
        const QString name = input[u"name"].toString();
        if (DraftedAnswers::isPart(name)) {
            m_answers.takeObject(input, TRY(readFile(m_folder->filePath(input[u"file"].toString()))));
            continue;
        }
        const std::pair key(kindOfData(name), name);
        const bool isNeedless =
            !input[u"is_used"].toBool() && record.result == State::Success && !m_required.contains(name);
        if (isMadeByJob(input, (*answer)[u"outputs"].toObject(), record) || isNeedless) {
            m_supplies.inputs.remove(key);
            continue;
        }
        if (m_supplies.inputs.value(key).source == inputSources::placeholder)
            m_supplies.inputs.remove(key);
        if (!m_supplies.inputs.contains(key)) {
            TRY(chooseSource(name, input[u"format"].toString()));
            if (m_supplies.inputs.contains(key) && m_supplies.inputs[key].source != inputSources::uses) {
                hasBetterSource = true;
                continue;
            }
            m_supplies.add(key.first, name,
                           input[u"is_declared"].toBool() ? inputSources::declared : inputSources::uses);
        }
        Supply &supply = m_supplies.inputs[key];
        supply.learned = input;
        supply.fixture = TRY(readFile(m_folder->filePath(input[u"file"].toString())));
        supply.openFixture = readFile(m_folder->filePath(input[u"open_file"].toString())).value_or(QByteArray());
    }
    if (hasBetterSource)
        startOver();
    return {};
}

void Learner::takeFacts()
{
    const QStringList own = withheld();
    const QJsonValue outputs =
        readFile(m_folder->filePath(u"answer.json"_s)).and_then(parseJson).value_or(QJsonValue())[u"outputs"];
    for (const QByteArray &line : readFile(m_folder->filePath(u"facts.jsonl"_s)).value_or(QByteArray()).split('\n')) {
        const QJsonValue fact = parseJson(line).value_or(QJsonValue());
        const QString name = fact[u"name"].toString();
        m_answers.takeFact(fact);
        if (fact[u"fact"] == u"secret"_s)
            m_supplies.add(inputKinds::secret, name, inputSources::placeholder).origin = fact[u"text"].toString();
        else if (fact[u"fact"] == u"endpoint"_s)
            m_supplies.add(inputKinds::endpoint, name, inputSources::placeholder).origin = fact[u"reply"].toString();
        else if (fact[u"fact"] == u"parameter"_s)
            m_emptyParameters.append(name);
        else if (fact[u"fact"] == u"listing"_s)
            m_listed.insert(name, fact[u"place"].toString());
        else if (fact[u"fact"] == u"probe"_s && !own.contains(name) && outputs[name].isUndefined()
                 && !m_probed.contains(name)) {
            // Code that asks for a table and never makes it mostly skips its work without it.
            m_probed.insert(name);
            std::ignore = chooseSource(name);
            if (!m_supplies.inputs.contains({inputKinds::table, name}))
                m_supplies.add(inputKinds::table, name, inputSources::uses);
        }
        if (fact[u"is_needed"].toBool() && !m_supplies.inputs.contains({inputKinds::files, name}))
            supplyEmptyFile(name);
    }
    m_answers.addTo(m_supplies);
}

/// For a file that the code lists or copies, and that no reader has opened.
void Learner::supplyEmptyFile(const QString &name)
{
    const QString place = m_listed[name];
    m_supplies.add(inputKinds::files, name, inputSources::placeholder).learned = {
        {u"place"_s, place}, {u"file"_s, place.section(u'/', -1)}, {u"title"_s, u"empty"_s}};
}

bool Learner::supplyParameter(const FailedTask &task, const QString &name)
{
    const bool isOfJob = originalJob(m_bundle, m_base).parameterNames().contains(name);
    const JsonPath field = isOfJob ? JsonPath{u"params"_s, name} : JsonPath{u"task_params"_s, task.key, name};
    const std::pair key(inputKinds::parameter, name);
    const bool takesNames = task.kind == TaskKind::Notebook || task.parameters.isObject();
    if (m_base.at(field).hasValue() || m_supplies.inputs.value(key).fields.contains(field) || !(isOfJob || takesNames))
        return false;
    if (!m_supplies.inputs.contains(key))
        m_supplies.add(key.first, name, inputSources::placeholder).origin = placeholderFor(name, m_now);
    m_supplies.inputs[key].fields.append(field);
    return true;
}

bool Learner::mend(const RunRecord &record)
{
    const QByteArray before = m_supplies.digest();
    const QStringList own = withheld();
    for (const FailedTask &task : failedTasks(record)) {
        for (const QString &name : std::as_const(m_emptyParameters)) {
            if (task.error.message.contains(QRegularExpression(u"\\b%1\\b"_s.arg(QRegularExpression::escape(name)))))
                std::ignore = supplyParameter(task, name);
        }
        const QString name = neededName(task.error.missing.name);
        if (name.startsWith(u"/Workspace/")) {
            // The files beside it would each take a round, so the topmost folder that the repository has is given.
            QString top = name;
            for (QString up = name; up.count(u'/') > 2 && !m_samples.forCode(up, m_bundle).isEmpty();
                 up = up.section(u'/', 0, -2)) {
                if (m_samples.forCode(name, m_bundle).endsWith(name.sliced(up.lastIndexOf(u'/'))))
                    top = up;
            }
            supplyFromRepository(top);
            continue;
        }
        QStringList creators = m_made.value(name, creatorsOf(name, m_uses.own));
        creators.removeAll(task.key);
        const bool isCall =
            task.error.missing.kind == inputKinds::http || task.error.missing.kind == inputKinds::endpoint;
        if (name.isEmpty() || isCall || !creators.isEmpty() || m_supplies.inputs.contains({kindOfData(name), name}))
            continue;
        m_required.insert(name);
        std::ignore = chooseSource(name);
        const bool isDelta = task.error.missing.kind == inputKinds::table || task.error.message.contains(u"Delta");
        if (m_supplies.inputs.contains({kindOfData(name), name})
            || !(isDelta || own.contains(name) || m_listed.contains(name)))
            continue;
        Supply &supply = m_supplies.add(kindOfData(name), name, inputSources::uses);
        if (isDelta)
            supply.known.insert(u"is_target", !own.contains(name));
        else if (m_listed.contains(name))
            supplyEmptyFile(name);
    }
    return m_supplies.digest() != before;
}

/// No input mends what puts a run in doubt, such as a call to the outside.
QStringList Learner::doubtedJobs(const RunRecord &record) const
{
    QStringList jobs;
    for (const QString &job : m_supplies.jobs) {
        if (failuresOfGiven(record).filter(u"'%1'"_s.arg(job)).join(u' ').contains(u"network: allow"))
            jobs.append(job);
    }
    for (const Mismatch &failure : record.failures) {
        for (const Notice &notice : failure.path == doubtsPath ? record.notices : Notices()) {
            if (!notice.isDoubt() || !notice.task.isEmpty())
                continue;
            const auto use = std::ranges::find_if(m_uses.own, [&](const CodeUse &one) {
                return one.place.file == notice.file && m_supplies.jobs.contains(one.helperJob);
            });
            jobs += use == m_uses.own.end() ? m_supplies.jobs : QStringList{use->helperJob};
        }
    }
    return jobs;
}

/// Takes the next best source for all that these jobs would have made.
Result<> Learner::passOver(const QStringList &jobs)
{
    m_failedJobs += jobs;
    m_supplies.jobs.clear();
    m_supplies.inputs.removeIf([](const auto &entry) { return entry.value().kind != inputKinds::parameter; });
    m_made.clear();
    m_required.clear();
    return readCode();
}

bool Learner::unblock(const RunRecord &record)
{
    for (const QString &job : QStringList(m_supplies.jobs)) {
        if (!failuresOfGiven(record).filter(u"'%1'"_s.arg(job)).isEmpty())
            return passOver({job}).has_value();
    }
    bool hasSupplied = false;
    for (const FailedTask &task : failedTasks(record)) {
        QStringList names = m_emptyParameters;
        for (const CodeUse &use : std::as_const(m_uses.own)) {
            if (use.kind == inputKinds::parameter && use.task == task.key)
                names.append(use.name);
        }
        for (const QString &name : std::as_const(names))
            hasSupplied |= task.error.missing.name.isEmpty() && supplyParameter(task, name);
    }
    return hasSupplied;
}

bool Learner::tryOtherRows(const RunRecord &record)
{
    // Some code needs many rows, and some compares each row with the one before.
    static const QRegularExpression ofModel(u"n_samples|\\bsamples?\\b|least populated|one class|n_splits"_s);
    const bool needsMany = std::ranges::any_of(
        failedTasks(record), [](const FailedTask &task) { return task.error.message.contains(ofModel); });
    QStringList kinds = needsMany ? QStringList{u"many"_s}
                                  : QStringList{u"clean"_s} + countsAskedFor(record) + QStringList{u"many"_s, u"1"_s};
    kinds.removeIf([this](const QString &kind) { return m_rowKinds.contains(kind); });
    if (kinds.isEmpty() || std::ranges::none_of(m_supplies.inputs, &Supply::hasFixture))
        return false;
    m_rowKinds.append(kinds.first());
    return true;
}

} // namespace flowbench
