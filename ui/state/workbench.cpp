#include "ui/state/workbench.h"

#include "core/model/bundle/trust.h"
#include "core/model/checks/checks.h"
#include "ui/state/run_parts.h"
#include "ui/state/run_problems.h"
#include "ui/state/workspace_choice.h"
#include "ui/state/workspace_watch.h"

#include "core/results/history/run_archive.h"
#include "core/model/scenario/acceptance.h"

#include <QDir>

namespace flowbench::ui {
namespace {

/// It will be saved in the usual folder, so its paths and its defaults are that folder's.
Scenario unsavedScenario(const Bundle &bundle, const Scenario &subject)
{
    Scenario scenario = (subject.runsPipelineAlone() ? Scenario::forPipeline : Scenario::forJob)(subject.job());
    scenario.folder = QDir(bundle.root).filePath(defaultScenarioFolder.toString());
    return scenario;
}

Scenario firstSubjectOf(const Bundle &bundle)
{
    const QStringList pipelines = bundle.resourceKeys(u"pipelines"_s);
    return bundle.jobKeys().isEmpty() && !pipelines.isEmpty() ? Scenario::forPipeline(pipelines.first())
                                                              : Scenario::forJob(bundle.jobKeys().value(0));
}

} // namespace

struct Workbench::Opened {
    LoadOptions options;
    Bundle bundle;
    std::optional<ScenarioFile> scenario;
    QString path;
};

Workbench::Workbench() : m_workspace(new WorkspaceWatch(this)), m_choice(new WorkspaceChoice(this))
{
    connect(&m_watcher, &BundleWatcher::loaded, this, &Workbench::adoptReloaded);
    connect(&m_document, &ScenarioDocument::changed, this, [this] {
        m_watcher.select(m_document.scenario().target(), m_document.scenario().variables());
        replan();
        reviewInBackground();
    });
    connect(this, &Workbench::bundleChanged, this, &Workbench::reviewInBackground);
    connect(m_choice, &WorkspaceChoice::chosenChanged, this, &Workbench::followChoice);
    connect(this, &Workbench::selectionChanged, m_choice, [this] { m_choice->prefer(m_selection.value(0)); });
    connect(&m_document, &ScenarioDocument::replaced, this, &Workbench::followDefaults);
    connect(&m_runs, &RunController::changed, this, &Workbench::followRun);
    connect(&m_document, &ScenarioDocument::replaced, this, &Workbench::closeKeptRun);
    connect(&m_runs, &RunController::finished, this, &Workbench::compareTwice);
    connect(&m_runs, &RunController::finished, this, &Workbench::tellVerdict);
    connect(&m_debugger, &Debugger::stopChanged, this, &Workbench::followStop);
}

void Workbench::open(const QString &path)
{
    if (looksLikeArchive(path)) {
        m_opening.start([path](const std::stop_token &) { return KeptView::ofArchive(path); },
                        [this](const Result<KeptView> &view) { adoptKept(view); });
        return;
    }
    m_opening.start([path, root = bundle().root](const std::stop_token &stop) { return read(path, root, stop); },
                    [this](const Result<Opened> &opened) {
                        if (opened)
                            adopt(*opened);
                        else
                            emit openFailed(opened.error());
                    });
}

Result<Workbench::Opened> Workbench::read(const QString &path, const QString &openRoot, const std::stop_token &stop)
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
        opened.options.target = file->scenario.target();
        opened.options.variables = file->scenario.variables();
        if (!openRoot.isEmpty() && findBundleRoot(opened.path, opened.options.environment).isEmpty())
            opened.options.start = openRoot;
    }
    opened.bundle = loadBundle(opened.options, stop);
    if (opened.bundle.root.isEmpty())
        return badInput(tr("There is no databricks.yml in '%1' or in a folder above it.").arg(path));
    return opened;
}

void Workbench::adopt(const Opened &opened)
{
    const bool isAnother = opened.bundle.root != bundle().root;
    if (isAnother) {
        select({});
        m_choice->reset();
    }
    m_plan.bundle = opened.bundle;
    m_loadProblems = opened.bundle.diagnostics;
    m_stale = false;
    m_runWanted.reset();
    m_plan.step = 0;
    m_rereading.abandon();
    if (isAnother) {
        m_runs.forget();
        m_debugger.clearBreakpoints();
        m_findings.reset();
        m_watcher.watch(opened.bundle, opened.options);
        // Only a head start: whatever fails here fails again at Run, which reports it.
        m_warmUp.start([bundle = opened.bundle](const std::stop_token &) { return warmUpFor(bundle); },
                       [](const Result<> &) {});
    }
    if (opened.scenario)
        m_document.open(*opened.scenario, opened.path);
    else
        m_document.startNew(unsavedScenario(opened.bundle, firstSubjectOf(opened.bundle)));
    checkInBackground();
    emit bundleChanged();
    if (isAnother)
        emit bundleOpened();
}

void Workbench::adoptReloaded(const Bundle &bundle)
{
    const QString job = m_document.scenario().job();
    const bool lostTheJob =
        !m_plan.job.settings().isEmpty() && originalJob(bundle, m_document.scenario()).settings().isEmpty();
    if (std::exchange(m_loadProblems, bundle.diagnostics) != bundle.diagnostics)
        m_findings.reset();
    m_stale = bundle.root.isEmpty() || (lostTheJob && hasErrors(bundle.diagnostics));
    if (!m_stale)
        m_plan.bundle = bundle;
    const bool jobIsGone = !m_stale && (lostTheJob || job.isEmpty()) && !firstSubjectOf(bundle).job().isEmpty();
    if (jobIsGone && m_document.path().isEmpty() && !hasEditsToLose())
        openJob(firstSubjectOf(bundle));
    else
        replan();
    emit bundleChanged();
    followScenarioFile();
    followDefaults();
    checkInBackground();
}

Result<> Workbench::setTrusted(bool isTrusted)
{
    return rememberTrust(bundle().root, isTrusted).map([this] { m_watcher.reload(); });
}

void Workbench::followDefaults()
{
    m_readingDefaults.start(
        [folder = m_document.scenario().folder](const std::stop_token &) { return readFolderDefaults(folder); },
        [this](const Result<yaml::Node> &defaults) {
            m_defaultsFault = defaults ? Diagnostics() : Diagnostics{defaults.error().diagnostic()};
            m_document.setDefaults(defaults.value_or(yaml::Node::map()));
            emit resultsChanged();
            startWantedRun();
        });
}

void Workbench::checkInBackground()
{
    m_checking.start(
        [bundle = bundle()](const std::stop_token &stop) {
            return withoutSilenced(checkBundle(bundle, stop), bundle.root);
        },
        [this](const Diagnostics &findings) {
            m_findings = m_stale ? std::nullopt : std::optional(findings);
            emit resultsChanged();
        });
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
                          startWantedRun();
                      });
}

Scenario Workbench::newScenarioFor(const Scenario &subject) const
{
    Scenario scenario = unsavedScenario(bundle(), subject);
    for (const QString &key : {u"target"_s, u"variables"_s}) {
        if (const yaml::Node value = m_document.scenario().own[key]; value.hasValue())
            scenario.set({key}, value);
    }
    return scenario;
}

void Workbench::openJob(const Scenario &subject)
{
    m_opening.abandon();
    m_document.startNew(newScenarioFor(subject));
}

bool Workbench::hasEditsToLose() const
{
    const Scenario &scenario = m_document.scenario();
    return m_document.isModified()
           && (!m_document.path().isEmpty() || m_document.text() != scenarioText(newScenarioFor(scenario)));
}

void Workbench::replan()
{
    m_plan.apply(m_document.scenario());
    emit planChanged();
    if (!m_selection.isEmpty() && !selectedTask())
        select({});
    else
        emit resultsChanged();
}

void Workbench::showStep(qsizetype step)
{
    if (std::exchange((m_kept ? m_kept->plan : m_plan).step, step) != step)
        replan();
}

Diagnostics Workbench::blockingProblems() const
{
    if (!hasErrors(m_loadProblems))
        return {};
    return m_stale || isRemote() ? m_loadProblems : bundleFaultsFor(bundle(), m_plan.scenario).blocking;
}

Diagnostics Workbench::problems() const
{
    if (m_kept)
        return runProblems(m_kept->run.record, {});
    Diagnostics all = m_findings.value_or(m_loadProblems);
    const Diagnostics blocking = blockingProblems();
    // They come again below, and then say how they can be accepted.
    all.removeIf([&](const Diagnostic &found) {
        return std::ranges::any_of(blocking, [&](const Diagnostic &fault) {
            return fault.location == found.location && fault.message.startsWith(found.message);
        });
    });
    const auto add = [&all](const Diagnostics &problems, bool atAnyPlace) {
        for (const Diagnostic &problem : problems) {
            if (std::ranges::none_of(all, [&](const Diagnostic &known) {
                    return known.message == problem.message && (atAnyPlace || known.location == problem.location);
                }))
                all.append(problem);
        }
    };
    // An error that stops the run shows even when it is silenced.
    add(blocking + m_defaultsFault + m_plan.copy.diagnostics(), false);
    for (const CopyProblem &refusal : m_plan.refusals)
        add({refusal.diagnostic}, false);
    if (m_document.fault())
        all.prepend(m_document.fault()->diagnostic());
    const std::optional<Error> &error = m_runs.error();
    const bool isCurrent = m_runs.scenario() == m_plan.scenario && ranWhereChosen();
    if (error && error->kind != Error::Kind::Cancelled && isCurrent)
        add({error->diagnostic()}, true);
    if (wholeRecord() && (m_runs.isRunning() || isCurrent))
        add(runProblems(*wholeRecord(), m_plan.scenario), true);
    for (Diagnostic &problem : all)
        problem.location.file.remove(bundle().root + u'/');
    std::ranges::stable_sort(all, {}, &Diagnostic::level);
    return all;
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
