#pragma once

#include "core/databricks/auth/sign_in.h"
#include "core/run/runner/runner.h"
#include "ui/common/latest_work.h"

namespace flowbench::ui {

/// Where Run runs: locally, or on the workspace of a profile. It reads the profiles' file, and calls no workspace.
class WorkspaceChoice : public QObject {
    Q_OBJECT

public:
    WorkspaceChoice();

    /// In the background. The chosen one stays even if the file has lost it, so that Run never changes its meaning.
    void readProfiles();
    [[nodiscard]] const QList<ProfileSummary> &profiles() const { return m_profiles; }
    /// Why they cannot be read.
    [[nodiscard]] const QString &fault() const { return m_fault; }

    /// One without a name stands for Local.
    void choose(const ProfileSummary &profile);
    [[nodiscard]] const ProfileSummary &chosen() const { return m_chosen; }
    [[nodiscard]] bool isRemote() const { return !m_chosen.name.isEmpty(); }

    /// Those of the profile's last run since the bundle was opened, without what has to be confirmed each time.
    [[nodiscard]] RunOptions optionsFor(const QString &profile) const;
    void remember(const RunOptions &options);
    /// Back to Local, as at the start.
    void reset();
    /// The task whose output a run fetches first.
    void prefer(const QString &task);

signals:
    void profilesChanged();
    void chosenChanged();
    // What panels ask of the window's commands.
    void signInRequested(const QString &profile);
    void pullRequested(const QString &table);
    void localScenarioRequested();

private:
    struct PreferredTask;

    void adopt(const Result<QList<ProfileSummary>> &profiles);

    QList<ProfileSummary> m_profiles;
    QString m_fault;
    ProfileSummary m_chosen;
    QMap<QString, RunOptions> m_options;
    std::shared_ptr<PreferredTask> m_preferred;
    LatestWork m_reading;
};

} // namespace flowbench::ui
