#pragma once

#include "core/databricks/auth/sign_in.h"
#include "core/run/runner/runner.h"
#include "ui/common/latest_work.h"

namespace flowbench::ui {

/// The choice of where to run: locally, or on a profile's workspace. It reads the profiles' file, and calls no API.
class WorkspaceChoice : public QObject {
    Q_OBJECT

public:
    WorkspaceChoice();

    /// Reads the profiles in the background. The chosen one stays even if it is gone, so Run keeps its workspace.
    void readProfiles();
    [[nodiscard]] const QList<ProfileSummary> &profiles() const { return m_profiles; }
    /// Returns the reason why the profiles cannot be read, or an empty string.
    [[nodiscard]] const QString &fault() const { return m_fault; }

    /// A profile without a name means Local.
    void choose(const ProfileSummary &profile);
    [[nodiscard]] const ProfileSummary &chosen() const { return m_chosen; }
    [[nodiscard]] bool isRemote() const { return !m_chosen.name.isEmpty(); }

    /// Returns the options of the profile's last run in this bundle, without the confirmations that each run needs.
    [[nodiscard]] RunOptions optionsFor(const QString &profile) const;
    void remember(const RunOptions &options);
    /// Chooses Local again, and forgets the remembered options.
    void reset();
    /// Sets the task whose output a run on Databricks fetches first.
    void prefer(const QString &task);

signals:
    void profilesChanged();
    void chosenChanged();
    // Panels emit these signals to trigger commands of the Databricks menu.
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
