#pragma once

#include "core/model/scenario/make_copy.h"
#include "core/model/scenario/template_walk.h"

namespace flowbench::preflight {

/// A task whose own code may run: in the scenario's job, or in one that is started for it. No loop, condition or stub.
struct ReachedTask {
    struct Link {
        std::shared_ptr<const Job> job;
        QString key; ///< Of a loop rather than its body.
    };

    Task task;
    QJsonObject kindSettings; ///< Its kind's settings, with the job's parameters and with references resolved.
    QString loopInputs;
    QJsonObject resource; ///< The pipeline or alert of the bundle that it runs, resolved likewise.
    QString resourceKey;  ///< That one's, or that of the bundle's job that it starts.
    QString queryText;    ///< Of a saved query that runs as a file.
    bool isCopy = true;   ///< Otherwise its job runs as it is deployed.
    SourceLocation location;

    QString owner;        ///< The task or loop body of the scenario's job that is it, or starts it.
    JsonPath helperField; ///< Otherwise, the list under `given` or `teardown` that has `helperJob`.
    QString helperJob;
    int phase = 0; ///< The runs of one scenario are counted.
    qsizetype step = 0;
    QList<Link> chain; ///< From that run's job down to this task's.

    [[nodiscard]] bool isOwn() const { return helperJob.isEmpty() && chain.size() == 1; }
    [[nodiscard]] bool runsAfter(const ReachedTask &other) const;
};

/// What each part of a review starts from.
struct Subject {
    Subject(const Bundle &bundle, const Scenario &scenario);

    [[nodiscard]] bool copiesChildren() const { return spec.children != ScenarioSpec::Children::Warn; }
    [[nodiscard]] bool copiesPipelineOf(const ReachedTask &reached) const;
    /// That of the task's pipeline, as it runs.
    [[nodiscard]] TextMap configurationOf(const ReachedTask &reached) const;

    const Bundle &bundle;
    const Scenario &scenario; ///< With `${scratch}` as written.
    ScenarioSpec spec;        ///< With `${scratch}` as written too; `copy.spec` has it replaced.
    JobCopy copy;
    QList<ReachedTask> tasks;
};

[[nodiscard]] bool isInHiveMetastore(const QJsonObject &pipeline);

} // namespace flowbench::preflight
