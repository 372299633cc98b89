#include "ui/state/planner.h"

#include "core/databricks/preflight/review.h"
#include "core/model/scenario/acceptance.h"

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

Planner::Planner(const OpenBundle &bundle, const ScenarioDocument &document, const WorkspaceChoice &choice)
    : m_bundle(bundle), m_document(document)
{
    const auto update = [this] {
        replan();
        reviewInBackground();
    };
    connect(&document, &ScenarioDocument::changed, this, update);
    connect(&bundle, &OpenBundle::aboutToOpen, this, [this] { m_plan.step = 0; });
    connect(&bundle, &OpenBundle::reloaded, this, &Planner::replan);
    connect(&bundle, &OpenBundle::changed, this, &Planner::reviewInBackground);
    connect(&choice, &WorkspaceChoice::chosenChanged, this, [this, &choice, update] {
        m_plan.isRemote = choice.isRemote();
        m_plan.refusals.clear();
        update();
    });
}

void Planner::showStep(qsizetype step)
{
    if (std::exchange(m_plan.step, step) != step)
        replan();
}

void Planner::replan()
{
    m_plan.bundle = m_bundle.bundle();
    m_plan.apply(m_document.scenario());
    m_blockingProblems.clear();
    if (const Diagnostics &all = m_bundle.loadProblems(); hasErrors(all))
        m_blockingProblems =
            m_bundle.isStale() || m_plan.isRemote ? all : bundleFaultsFor(m_plan.bundle, m_plan.scenario).blocking;
    emit changed();
}

void Planner::reviewInBackground()
{
    if (!m_plan.isRemote || m_plan.job.settings().isEmpty()) {
        m_reviewing.abandon();
        if (!std::exchange(m_plan.refusals, {}).isEmpty())
            replan();
        return;
    }
    // A review cannot be stopped, so typing must not start one for each keystroke.
    m_isReviewDue = m_reviewing.isBusy();
    if (m_isReviewDue)
        return;
    m_reviewing.start([bundle = m_plan.bundle, scenario = m_plan.scenario](
                          const std::stop_token &) { return refusalsOf(reviewForDatabricks(bundle, scenario)); },
                      [this](const QList<CopyProblem> &refusals) {
                          if (m_isReviewDue)
                              return reviewInBackground();
                          if (!std::exchange(m_plan.refusals, refusals).isEmpty() || !refusals.isEmpty())
                              replan();
                      });
}

} // namespace flowbench::ui
