#include "ui/state/workspace_choice.h"

#include <mutex>

namespace flowbench::ui {
namespace {

bool isSame(const ProfileSummary &one, const ProfileSummary &other)
{
    return one.name == other.name && one.host == other.host;
}

} // namespace

struct WorkspaceChoice::PreferredTask {
    std::mutex mutex;
    QString key;
};

WorkspaceChoice::WorkspaceChoice() : m_preferred(std::make_shared<PreferredTask>()) {}

void WorkspaceChoice::readProfiles()
{
    m_reading.start([](const std::stop_token &) { return listProfiles(); },
                    [this](const Result<QList<ProfileSummary>> &profiles) { adopt(profiles); });
}

void WorkspaceChoice::adopt(const Result<QList<ProfileSummary>> &profiles)
{
    const QList<ProfileSummary> before = std::exchange(m_profiles, profiles.value_or(QList<ProfileSummary>()));
    const QString faultBefore = std::exchange(m_fault, profiles ? QString() : profiles.error().message);
    const auto found = std::ranges::find(m_profiles, m_chosen.name, &ProfileSummary::name);
    if (found != m_profiles.end())
        choose(ProfileSummary(*found));
    else if (isRemote())
        m_profiles.append(m_chosen);
    if (m_fault != faultBefore || !std::ranges::equal(before, m_profiles, isSame))
        emit profilesChanged();
}

void WorkspaceChoice::choose(const ProfileSummary &profile)
{
    const bool isAnother = !isSame(std::exchange(m_chosen, profile), profile);
    if (isRemote() && std::ranges::count(m_profiles, profile.name, &ProfileSummary::name) == 0) {
        m_profiles.append(profile);
        emit profilesChanged();
    }
    if (isAnother)
        emit chosenChanged();
}

RunOptions WorkspaceChoice::optionsFor(const QString &profile) const
{
    RunOptions options = m_options.value(profile);
    RemoteOptions remote = options.remote.value_or(RemoteOptions());
    remote.profile = profile;
    remote.acceptsStaleReads = remote.confirmsProduction = false;
    remote.selectedTask = [preferred = m_preferred] {
        const std::scoped_lock lock(preferred->mutex);
        return preferred->key;
    };
    options.remote = remote;
    return options;
}

void WorkspaceChoice::remember(const RunOptions &options)
{
    if (options.remote)
        m_options.insert(options.remote->profile, options);
}

void WorkspaceChoice::reset()
{
    m_options.clear();
    choose({});
}

void WorkspaceChoice::prefer(const QString &task)
{
    const std::scoped_lock lock(m_preferred->mutex);
    m_preferred->key = task;
}

} // namespace flowbench::ui
