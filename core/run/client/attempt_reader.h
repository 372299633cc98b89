#pragma once

#include "core/model/jobs/job.h"
#include "core/run/client/local_detail.h"
#include "core/run/client/pipeline_follower.h"

namespace flowbench {

/// Reads one attempt of a task: what its entry in a run tells, and the parts that take a request each.
class AttemptReader {
public:
    enum class Part { LocalDetail, Output, Parameters, Cells, Update, ChildId };

    /// What the attempt's job run says.
    struct Context {
        TextMap jobParameters;
        QJsonObject legacyParameters; ///< Its `overriding_parameters`.
        bool isOver = false;          ///< It will tell nothing more, so an attempt that has not ended never will.
        bool wantsCells = true;
        bool isIteration = false;
        qint64 localRunId = 0; ///< Of the watched run if the local workspace has it, and otherwise 0.
    };

    /// Gives the attempt as it stands, without its iterations and its child.
    [[nodiscard]] TaskRecord read(const QJsonObject &entry, const Context &context);
    /// What is still to be fetched, or to be refreshed while it runs; the most telling first.
    [[nodiscard]] QList<Part> wanted() const;
    /// False when it is worth asking again. `isLastTry` makes do with what there is. An `Io` error would come again.
    [[nodiscard]] Result<bool> fetch(RestClient &rest, Part part, bool isLastTry);
    /// Stops wanting the part. False if the attempt may well have none, as one that never got to run.
    [[nodiscard]] bool giveUp(Part part, const Error &cause);

    [[nodiscard]] qint64 childRunId() const { return m_childRunId; }
    [[nodiscard]] const QJsonValue &receivedParameters() const { return m_received; }
    [[nodiscard]] const Task &task() const { return m_task; }
    /// Null on Databricks.
    [[nodiscard]] const AttemptDetail *localDetail() const { return m_local ? &m_local->latest() : nullptr; }
    [[nodiscard]] QStringList takeWarnings() { return std::exchange(m_warnings, {}); }

private:
    void addParameters(TaskRecord &task, const Context &context);
    [[nodiscard]] bool hasOutput() const;
    [[nodiscard]] Result<> fetchOutput(RestClient &rest);
    [[nodiscard]] Result<> fetchParameters(RestClient &rest);
    [[nodiscard]] Result<> fetchCells(RestClient &rest);
    [[nodiscard]] Result<bool> fetchUpdate(RestClient &rest, bool isLastTry);
    [[nodiscard]] Result<bool> fetchChildId(RestClient &rest);

    Task m_task;
    TaskRecord m_entry;   ///< What the entry alone tells.
    TaskRecord m_fetched; ///< What the other parts add.
    QJsonValue m_received = QJsonValue::Undefined;
    QList<Part> m_settled;
    std::optional<LocalDetail> m_local;
    PipelineFollower m_update;
    QStringList m_warnings;
    qint64 m_childRunId = 0;
    bool m_needsParameters = false;
    bool m_wantsCells = true;
    bool m_isIteration = false;
    bool m_asksForChildByList = false;
};

} // namespace flowbench
