#pragma once

#include "core/model/jobs/references.h"
#include "core/model/scenario/make_copy.h"

#include <functional>

namespace flowbench::controls {

using yaml::Node;

/// A copy on its way from the job to what a workspace creates. Each control reports what is wrong and carries on.
struct CopyDraft {
    const Bundle &bundle;
    const Scenario scenario;
    const Job job; ///< As the bundle has it.
    JobCopy copy;

    [[nodiscard]] const ScenarioSpec &spec() const { return copy.spec; }

    void refuse(const JsonPath &field, const QString &message);
    void warn(const JsonPath &field, const QString &message);
    /// The place in the bundle of a value of `changed`, whose tasks may stand in another order than the job's.
    [[nodiscard]] SourceLocation placeInBundle(const Job &changed, const JsonPath &path) const;

    /// The keys that a control names, of those tasks of `within` for which `fits` holds. The others are refused, with
    /// `misfit`, which has a %1 for the key. A folder default may name tasks that this job lacks.
    [[nodiscard]] QStringList namedTasks(const Job &within, const QString &control,
                                         const std::function<bool(const Task &)> &fits, const QString &misfit);
    /// Each task of the copy, after its loop body. `edit` changes the task's `settings`.
    void editTasks(const std::function<void(Task &task)> &edit);
    /// The texts of the copy in which references count.
    void editReferringTexts(const std::function<QString(const QString &text)> &edit);
};

/// The task of `job` that `path` leads into, the body rather than its loop; null when there is none.
[[nodiscard]] const Task *taskAt(const Job &job, const JsonPath &path);
/// JSON whose strings no workspace or deploy will read as a reference.
[[nodiscard]] QString withoutReferences(QString json);

// The controls, in their order.
void applyTaskControls(CopyDraft &draft);
void applyJobControls(CopyDraft &draft);
void applyEnvironments(CopyDraft &draft);
void addExtraDependencies(CopyDraft &draft);
void applyPatch(CopyDraft &draft);
void applyTriggerValues(CopyDraft &draft);
void applyStubs(CopyDraft &draft);
void isolateTaskUnderTest(CopyDraft &draft);
void planSteps(CopyDraft &draft, const Job &created);
void copyPipelines(CopyDraft &draft);

// For planSteps(). Each changes the copy's settings into those of one step.
void applyStepOverrides(CopyDraft &draft, const StepSpec &step);
void inlineSavedQueries(CopyDraft &draft, RunStep &step);

/// Gives the places in `created` whose references it has reported.
[[nodiscard]] QSet<JsonPath> reportUnsetTriggerValues(CopyDraft &draft, const Job &created,
                                                      const QList<ReferenceUse> &uses);
/// Nothing, after a refusal, when `jobs/create` would not take them.
[[nodiscard]] std::optional<QString> loopInputsText(CopyDraft &draft, const JsonPath &field, const QString &loop,
                                                    const Node &items);
/// A sentence that shows the stub which would supply `reference`, a path such as {"tasks", "load", "values", "n"}.
[[nodiscard]] QString stubHint(const QStringList &reference);

} // namespace flowbench::controls
