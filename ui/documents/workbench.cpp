#include "ui/documents/workbench.h"

#include "ui/common/wording.h"
#include "ui/documents/run_parts.h"

#include <QDir>

namespace flowbench::ui {

struct Workbench::Opened {
    LoadOptions options;
    Bundle bundle;
    std::optional<ScenarioFile> scenario;
    QString path;
};

Workbench::Workbench()
{
    connect(&m_watcher, &BundleWatcher::loaded, this, &Workbench::adoptReloaded);
    connect(&m_document, &ScenarioDocument::changed, this, [this] {
        m_watcher.select(m_document.scenario().target, m_document.scenario().variables);
        replan();
    });
    connect(&m_runs, &RunController::changed, this, &Workbench::followRun);
}

void Workbench::open(const QString &path)
{
    m_opening.start([path, root = bundle().root](const std::stop_token &) { return read(path, root); },
                    [this](const Result<Opened> &opened) {
                        if (opened)
                            adopt(*opened);
                        else
                            emit openFailed(opened.error());
                    });
}

Result<Workbench::Opened> Workbench::read(const QString &path, const QString &openRoot)
{
    const QFileInfo given(path);
    if (!given.exists())
        return badInput(tr("There is no file or folder '%1'.").arg(path));
    Opened opened{.options = {.start = given.absoluteFilePath()}, .path = given.absoluteFilePath()};

    if (given.isFile() && isScenarioFile(path)) {
        const Result<ScenarioFile> file = readScenario(opened.path);
        if (!file)
            return fail(file.error());
        opened.scenario = *file;
        opened.options.target = file->scenario.target;
        opened.options.variables = file->scenario.variables;
        if (!openRoot.isEmpty() && findBundleRoot(opened.path, opened.options.environment).isEmpty())
            opened.options.start = openRoot;
    }
    opened.bundle = loadBundle(opened.options);
    if (opened.bundle.root.isEmpty())
        return badInput(tr("There is no databricks.yml in '%1' or in a folder above it.").arg(path));
    return opened;
}

void Workbench::adopt(const Opened &opened)
{
    const bool isAnother = opened.bundle.root != bundle().root;
    if (isAnother)
        select({});
    m_plan.bundle = opened.bundle;
    m_loadProblems = opened.bundle.diagnostics;
    m_stale = m_runWanted = false;
    m_rereading.abandon();
    if (isAnother) {
        m_runs.forget();
        m_watcher.watch(opened.bundle, opened.options);
        // Only a head start: whatever fails here fails again at Run, which reports it.
        m_warmUp.start([bundle = opened.bundle](const std::stop_token &) { return warmUpFor(bundle); },
                       [](const Result<> &) {});
    }
    if (opened.scenario)
        m_document.open(*opened.scenario, opened.path);
    else
        m_document.startNew({.job = opened.bundle.jobKeys().value(0)});
    emit bundleChanged();
    if (isAnother)
        emit bundleOpened();
}

void Workbench::adoptReloaded(const Bundle &bundle)
{
    const QString job = m_document.scenario().job;
    const bool lostTheJob = !m_plan.job.settings().isEmpty() && !bundle.jobKeys().contains(job);
    m_loadProblems = bundle.diagnostics;
    m_stale = bundle.root.isEmpty() || (lostTheJob && hasErrors(bundle.diagnostics));
    if (!m_stale)
        m_plan.bundle = bundle;
    const bool jobIsGone = !m_stale && (lostTheJob || job.isEmpty()) && !bundle.jobKeys().isEmpty();
    if (jobIsGone && m_document.path().isEmpty() && !hasEditsToLose())
        openJob(bundle.jobKeys().value(0));
    else
        replan();
    emit bundleChanged();
    followScenarioFile();
    if (std::exchange(m_runWanted, false))
        run();
}

void Workbench::followScenarioFile()
{
    const QString path = m_document.path();
    if (path.isEmpty() || m_document.isModified())
        return;
    m_rereading.start([path](const std::stop_token &) { return readScenario(path); },
                      [this, path, before = m_document.text()](const Result<ScenarioFile> &file) {
                          const bool untouched = m_document.path() == path && m_document.text() == before;
                          if (file && untouched && file->text != before)
                              m_document.open(*file, path);
                      });
}

Scenario Workbench::newScenarioFor(const QString &job) const
{
    return {.job = job, .target = m_document.scenario().target, .variables = m_document.scenario().variables};
}

void Workbench::openJob(const QString &key)
{
    m_opening.abandon();
    m_document.startNew(newScenarioFor(key));
}

bool Workbench::hasEditsToLose() const
{
    const Scenario &scenario = m_document.scenario();
    return m_document.isModified()
           && (!m_document.path().isEmpty() || m_document.text() != scenarioText(newScenarioFor(scenario.job)));
}

void Workbench::replan()
{
    m_plan = JobPlan::make(m_plan.bundle, m_document.scenario(), m_document.places());
    emit planChanged();
    if (!m_selection.isEmpty() && !selectedTask())
        select({});
    else
        emit resultsChanged();
}

Diagnostics Workbench::problems() const
{
    Diagnostics all = m_loadProblems + m_plan.copy.diagnostics();
    if (m_document.fault())
        all.prepend(m_document.fault()->diagnostic());
    const auto add = [&all](const Diagnostic &problem) {
        if (std::ranges::none_of(all, [&](const Diagnostic &known) { return known.message == problem.message; }))
            all.append(problem);
    };
    const std::optional<Error> &error = m_runs.error();
    if (error && error->kind != Error::Kind::Cancelled && m_runs.scenario() == m_plan.scenario)
        add(error->diagnostic());
    for (const QString &warning : isRecordCurrent() ? record()->warnings : QStringList())
        add({Diagnostic::Level::Warning, warning});
    const bool isJudged = isRecordCurrent() && !m_plan.scenario.expect.isEmpty() && record()->result != State::Canceled;
    for (const Mismatch &failure : isJudged ? record()->failures : QList<Mismatch>()) {
        add({Diagnostic::Level::Error,
             tr("Expected %1 at %2, but the run gave %3.")
                 .arg(valueText(failure.expected), failure.path, valueText(failure.actual)),
             m_document.places().locate(JsonPath{u"expect"_s} + failure.path.split(u'.'))});
    }
    std::ranges::stable_sort(all, {}, &Diagnostic::level);
    return all;
}

void Workbench::run()
{
    m_runWanted = m_watcher.isLoading();
    if (m_runWanted || m_runs.isRunning() || m_plan.scenario.job.isEmpty())
        return;
    if (m_stale || m_document.fault() || hasErrors(m_loadProblems + m_plan.copy.diagnostics())) {
        emit runRefused();
        return;
    }
    m_failureShown = false;
    m_runs.start(m_plan.bundle, m_plan.scenario, m_document.places());
}

const RunRecord *Workbench::record() const
{
    return m_runs.record() && m_runs.scenario().job == m_plan.scenario.job ? &*m_runs.record() : nullptr;
}

bool Workbench::isRecordCurrent() const
{
    return record() && (m_runs.isRunning() || m_runs.scenario() == m_plan.scenario);
}

void Workbench::followRun()
{
    if (!m_failureShown) {
        const RunRecord *run = record();
        const QStringList failedTask = run ? pathToFirstFailure(partsOf(*run)) : QStringList();
        // Without a failed task, the cause is in the result of the whole run.
        const bool runFailed = run ? hasEnded(run->result) && !run->passed && run->result != State::Canceled
                                   : m_runs.error() && m_runs.error()->kind != Error::Kind::Cancelled;
        if (!failedTask.isEmpty() || runFailed) {
            m_failureShown = true;
            select(failedTask);
            emit failureSelected();
        }
    }
    emit resultsChanged();
}

void Workbench::select(const QStringList &path)
{
    if (path == m_selection)
        return;
    m_selection = path;
    emit selectionChanged();
    emit resultsChanged();
}

const TaskRecord *Workbench::selectedRecord() const
{
    if (!record() || m_selection.isEmpty())
        return nullptr;
    const auto found = record()->tasks.constFind(m_selection.first());
    return found == record()->tasks.cend() ? nullptr : &*found;
}

const TaskRecord *Workbench::selectedPart() const
{
    return partAt(selectedRecord(), m_selection.mid(1));
}

void Workbench::showSource(const SourceLocation &location)
{
    if (location.file == m_document.fileName())
        emit scenarioLineRequested(location.line);
    else if (!location.file.isEmpty())
        emit sourceRequested(location);
}

} // namespace flowbench::ui
