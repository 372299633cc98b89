#pragma once

#include "core/model/scenario/make_copy.h"
#include "core/model/scenario/template_walk.h"

namespace flowbench::preflight {

/// A task that may run, in the scenario's job or in a job started for it. Never a loop, a condition or a stub.
struct ReachedTask {
    struct Link {
        std::shared_ptr<const Job> job;
        QString key; ///< The task's key. For a loop body, it is the key of the loop.
    };

    Task task;
    QJsonObject kindSettings; ///< The settings for the task's kind, with job parameters and references resolved.
    QString loopInputs;
    QJsonObject resource; ///< The settings of the bundle's pipeline or alert that it runs, with references resolved.
    QString resourceKey;  ///< The key of that resource, or of the bundle's job that the task starts.
    QString queryText;    ///< The text of a saved query that runs as a file.
    bool isCopy = true;   ///< False if the task's job runs as deployed rather than as a copy.
    SourceLocation location;

    QString owner;        ///< The key of the task or loop body in the scenario's job that is this task or starts it.
    JsonPath helperField; ///< For a task of a helper job: the list under `given` or `teardown` that has `helperJob`.
    QString helperJob;
    int phase = 0; ///< Numbers the scenario's job runs in order, including those of helper jobs.
    qsizetype step = 0;
    QList<Link> chain; ///< The path from the top-level job's task down to this task.

    [[nodiscard]] bool isOwn() const { return helperJob.isEmpty() && chain.size() == 1; }
    [[nodiscard]] bool runsAfter(const ReachedTask &other) const;
};

/// The input that all parts of a review share: the scenario, its job copy and the tasks that may run.
struct ReviewInput {
    ReviewInput(const Bundle &bundle, const Scenario &scenario);

    [[nodiscard]] bool copiesChildren() const { return spec.children != ScenarioSpec::Children::Warn; }
    [[nodiscard]] bool copiesPipelineOf(const ReachedTask &reached) const;
    /// Returns the configuration of the task's pipeline, with the scenario's overrides if the pipeline is copied.
    [[nodiscard]] TextMap configurationOf(const ReachedTask &reached) const;

    const Bundle &bundle;
    const Scenario &scenario; ///< With `${scratch}` as written.
    ScenarioSpec spec;        ///< With `${scratch}` as written too; `copy.spec` has it replaced.
    JobCopy copy;
    QList<ReachedTask> tasks;
};

[[nodiscard]] bool isInHiveMetastore(const QJsonObject &pipeline);

} // namespace flowbench::preflight
