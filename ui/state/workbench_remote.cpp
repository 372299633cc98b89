#include "ui/state/workbench.h"

#include "core/databricks/preflight/review.h"
#include "core/run/runner/attach.h"
#include "ui/state/workspace_choice.h"

namespace flowbench::ui {
namespace {

QList<CopyProblem> refusalsOf(const Review &review)
{
    QList<CopyProblem> refusals;
    for (const Diagnostic &refusal : review.refusals)
        refusals.append({refusal, review.refusedFields.value(refusals.size())});
    return refusals;
}

} // namespace

void Workbench::followChoice()
{
    m_runWanted.reset();
    m_plan.isRemote = m_choice->isRemote();
    m_plan.refusals.clear();
    replan();
    reviewInBackground();
}

void Workbench::reviewInBackground()
{
    if (!m_plan.isRemote || m_plan.job.settings().isEmpty()) {
        m_reviewing.abandon();
        if (!std::exchange(m_plan.refusals, {}).isEmpty())
            replan();
        return;
    }
    // A review cannot be stopped, so typing must not start one for each key.
    m_isReviewDue = m_reviewing.isBusy();
    if (m_isReviewDue)
        return;
    m_reviewing.start([bundle = bundle(), scenario = m_plan.scenario](
                          const std::stop_token &) { return refusalsOf(reviewForDatabricks(bundle, scenario)); },
                      [this](const QList<CopyProblem> &refusals) {
                          if (m_isReviewDue)
                              return reviewInBackground();
                          if (!std::exchange(m_plan.refusals, refusals).isEmpty() || !refusals.isEmpty())
                              replan();
                      });
}

void Workbench::runRemotely(const RunOptions &options, const RunController::Variant &variant)
{
    closeKeptRun();
    m_choice->remember(options);
    m_failureShown = m_runsTwice = false;
    m_followedStep = -1;
    m_runs.start(m_plan.bundle, m_plan.scenario, options, variant);
}

bool Workbench::ranWhereChosen() const
{
    const std::optional<RemoteOptions> &remote = m_runs.options().remote;
    return (remote ? remote->profile : QString()) == m_choice->chosen().name;
}

void Workbench::attach(const QString &profile, const QString &idOrUrl)
{
    m_opening.abandon();
    closeKeptRun();
    const auto latest = std::make_shared<std::optional<KeptView>>();
    const auto follow = [this, idOrUrl, latest, bundle = bundle(),
                         remote = m_choice->optionsFor(profile).remote.value_or(RemoteOptions())](
                            const std::stop_token &stop) -> Result<KeptView> {
        // Only the kept run tells which task depends on which.
        KeptRun kept;
        const auto viewOf = [&kept](const RunRecord &record) {
            if (kept.origin.job.isEmpty())
                kept = KeptView::load(record.id).value_or(KeptView()).run;
            kept.record = record;
            return KeptView::ofAttached(kept);
        };
        const auto tell = [&](const RunRecord &record) {
            QMetaObject::invokeMethod(this, [this, view = viewOf(record), stop, latest] {
                if (!stop.stop_requested())
                    adoptFollowed(latest->emplace(view));
            });
        };
        return attachRun(remote, idOrUrl, bundle.root.isEmpty() ? nullptr : &bundle, {.onRecord = tell}, stop)
            .map(viewOf);
    };
    m_following.start(follow, [this, latest](const Result<KeptView> &view) {
        if (view)
            adoptFollowed(*view);
        else if (*latest)
            adoptFollowed((*latest)->lost(view.error().message));
        else
            emit attachFailed(view.error());
    });
}

} // namespace flowbench::ui
