#pragma once

#include "core/model/jobs/references.h"
#include "core/model/scenario/make_copy.h"

#include <functional>

namespace flowbench::controls {

using yaml::Node;

/// The state of a job's copy while the scenario's controls are applied. Each control reports its errors and carries on.
struct CopyDraft {
    const Bundle &bundle;
    const Scenario scenario;
    const Job job; ///< The original job, as the bundle has it.
    JobCopy copy;

    [[nodiscard]] const ScenarioSpec &spec() const { return copy.spec; }

    void refuse(const JsonPath &field, const QString &message);
    void warn(const JsonPath &field, const QString &message);
    /// Returns the bundle location of the value at `path` in `changed`, whose tasks may be ordered unlike the job's.
    [[nodiscard]] SourceLocation placeInBundle(const Job &changed, const JsonPath &path) const;

    /// Returns the keys that `control` names of tasks in `within` that `fits` accepts. Other keys are errors; `misfit`,
    /// with a %1 for the key, is the message for an unfit task. A folder default may name tasks that the job lacks.
    [[nodiscard]] QStringList namedTasks(const Job &within, const QString &control,
                                         const std::function<bool(const Task &)> &fits, const QString &misfit);
    /// Calls `edit` on each task of the copy, on a loop's body before the loop. `edit` changes the task's `settings`.
    void editTasks(const std::function<void(Task &task)> &edit);
    /// Applies `edit` to the strings of the copy that can hold dynamic value references.
    void editReferringTexts(const std::function<QString(const QString &text)> &edit);
};

/// Returns the task of `job` that `path` points into, preferring a loop's body to the loop, or null if there is none.
[[nodiscard]] const Task *taskAt(const Job &job, const JsonPath &path);
/// Escapes `{{` and `${` in JSON text, so that no workspace or deploy reads them as references.
[[nodiscard]] QString withoutReferences(QString json);

// The controls, in the order in which makeCopy() applies them.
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

// planSteps() calls these two. Each adapts the copy's settings to one step.
void applyStepOverrides(CopyDraft &draft, const StepSpec &step);
void inlineSavedQueries(CopyDraft &draft, RunStep &step);

/// Reports the trigger and backfill references that have no value. Returns the paths in `created` that got an error.
[[nodiscard]] QSet<JsonPath> reportUnsetTriggerValues(CopyDraft &draft, const Job &created,
                                                      const QList<ReferenceUse> &uses);
/// Returns `items` as a loop's `inputs`. If `jobs/create` would refuse them, reports an error and returns nullopt.
[[nodiscard]] std::optional<QString> loopInputsText(CopyDraft &draft, const JsonPath &field, const QString &loop,
                                                    const Node &items);
/// Returns a sentence that shows the stub that would supply `reference`, such as {"tasks", "load", "values", "n"}.
[[nodiscard]] QString stubHint(const QStringList &reference);

} // namespace flowbench::controls
