#include "core/jobs/forecast.h"

#include "core/jobs/references.h"
#include "core/jobs/run_rules.h"

namespace flowbench {
namespace {

std::optional<bool> knownOutcome(const Task &task)
{
    const QJsonObject condition = task.kindSettings();
    if (!task.isCondition() || !findReferences(plainText(condition[u"left"])).isEmpty()
        || !findReferences(plainText(condition[u"right"])).isEmpty())
        return std::nullopt;
    const Result<bool> outcome = evaluateCondition(condition);
    return outcome ? std::optional(*outcome) : std::nullopt;
}

class Forecaster {
public:
    explicit Forecaster(const Job &job) : m_job(job), m_disabled(disabledTasks(job))
    {
        for (const Task *task : job.inRunOrder())
            m_forecasts.insert(task->key, forecastOf(*task));
    }

    [[nodiscard]] QHash<QString, Forecast> forecasts() const { return m_forecasts; }

private:
    /// How a dependency ends if every undecided condition goes the task's way, or if none does.
    [[nodiscard]] TaskEnding ending(const Task &task, const QString &key, bool favourable) const
    {
        const Forecast::Kind kind = m_forecasts.value(key).kind;
        if (kind == Forecast::Kind::Disabled)
            return {State::Disabled};
        if (kind == Forecast::Kind::Excluded || (kind == Forecast::Kind::Depends && !favourable))
            return {State::Excluded};
        const Task *upstream = m_job.taskForKey(key);
        std::optional<bool> outcome = upstream ? knownOutcome(*upstream) : std::nullopt;
        for (const Dependency &dependency : task.dependsOn) {
            if (!outcome && dependency.taskKey == key && dependency.outcome)
                outcome = *dependency.outcome == favourable;
        }
        return {State::Success, outcome};
    }

    [[nodiscard]] Forecast forecastOf(const Task &task) const
    {
        if (task.disabled)
            return {Forecast::Kind::Disabled, Tr::tr("Disabled.")};
        if (m_disabled.contains(task.key))
            return {Forecast::Kind::Disabled, Tr::tr("Below the disabled task '%1'.").arg(m_disabled.value(task.key))};

        const auto skipIf = [&](bool favourable) {
            return reasonToSkip(task, [&](const QString &key) { return ending(task, key, favourable); });
        };
        if (const std::optional<Skip> skip = skipIf(true))
            return {Forecast::Kind::Excluded, exclusionReason(task, skip->cause)};
        if (const std::optional<Skip> skip = skipIf(false))
            return {Forecast::Kind::Depends, Tr::tr("Depends on how '%1' turns out.").arg(skip->cause)};
        return {};
    }

    [[nodiscard]] QString exclusionReason(const Task &task, const QString &cause) const
    {
        if (m_forecasts.value(cause).kind == Forecast::Kind::Excluded)
            return Tr::tr("Below '%1', which will not run.").arg(cause);
        if (task.runIf == RunIf::AtLeastOneFailed || task.runIf == RunIf::AllFailed)
            return Tr::tr("Runs only after a failure.");
        return Tr::tr("The condition '%1' takes its other branch.").arg(cause);
    }

    const Job &m_job;
    TextMap m_disabled;
    QHash<QString, Forecast> m_forecasts;
};

} // namespace

QHash<QString, Forecast> forecast(const Job &job)
{
    return Forecaster(job).forecasts();
}

} // namespace flowbench
