#pragma once

#include "ui/common/latest_work.h"
#include "ui/state/bundle_watcher.h"
#include "ui/state/scenario_document.h"

namespace flowbench::ui {

/// The bundle that the window has open. It follows the bundle's files, and gives the document a scenario for it.
class OpenBundle : public QObject {
    Q_OBJECT

public:
    /// `opening` is shared with whatever else replaces the window's content, so that only the last request counts.
    OpenBundle(ScenarioDocument &document, LatestWork &opening);

    /// Opens a folder or file of a bundle, or a scenario file and the bundle around it, in the background. It drops
    /// unsaved edits, so ask first.
    void open(const QString &path);
    /// Starts a new scenario for what `subject` runs, with the present target and variables. It drops unsaved edits
    /// too.
    void openJob(const Scenario &subject);
    /// Whether the scenario has edits that openJob() would not carry over.
    [[nodiscard]] bool hasEditsToLose() const;
    /// Remembers whether the bundle's Python may run, and loads it again.
    [[nodiscard]] Result<> setTrusted(bool isTrusted);

    [[nodiscard]] bool hasBundle() const { return !m_bundle.root.isEmpty(); }
    [[nodiscard]] const Bundle &bundle() const { return m_bundle; }
    [[nodiscard]] BundleWatcher &watcher() { return m_watcher; }
    /// The files do not load at present, and bundle() is the last one that did.
    [[nodiscard]] bool isStale() const { return m_stale; }
    /// Whether no file of the bundle or the scenario is being read.
    [[nodiscard]] bool isSettled() const;
    [[nodiscard]] const Diagnostics &loadProblems() const { return m_loadProblems; }
    /// The load problems that are not silenced and, once the checks have run, what those have found.
    [[nodiscard]] Diagnostics findings() const { return m_findings.value_or(m_loadProblems); }
    /// Why the folder's defaults cannot be read.
    [[nodiscard]] const Diagnostics &defaultsFault() const { return m_defaultsFault; }

signals:
    /// `isAnother` is false when the same bundle is opened again, as for another of its scenarios.
    void aboutToOpen(bool isAnother);
    /// Another bundle is open.
    void opened();
    void openFailed(const flowbench::Error &error);
    /// Its files were read again, and the scenario stays. changed() follows.
    void reloaded();
    void changed();
    void problemsChanged();
    /// A reading has ended, so isSettled() may hold.
    void settled();

private:
    struct Opened;

    [[nodiscard]] static Result<Opened> read(const QString &path, const QString &openRoot, const std::stop_token &stop);
    void adopt(const Opened &found);
    void adoptReloaded(const Bundle &bundle);
    void followScenarioFile();
    void followDefaults();
    void checkInBackground();
    [[nodiscard]] Scenario newScenarioFor(const Scenario &subject) const;

    ScenarioDocument &m_document;
    LatestWork &m_opening;
    BundleWatcher m_watcher;
    Bundle m_bundle;
    Diagnostics m_loadProblems;
    bool m_stale = false;
    std::optional<Diagnostics> m_findings;
    Diagnostics m_defaultsFault;
    LatestWork m_rereading;
    LatestWork m_readingDefaults;
    LatestWork m_checking;
    LatestWork m_warmUp;
};

} // namespace flowbench::ui
