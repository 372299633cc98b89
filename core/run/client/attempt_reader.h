#pragma once

#include "core/model/jobs/job.h"
#include "core/run/client/local_detail.h"
#include "core/run/client/pipeline_follower.h"

namespace flowbench {

/// Reads one attempt of a task: its entry in `runs/get`, plus the parts that each need a request of their own.
class AttemptReader {
public:
    enum class Part { LocalDetail, Output, Parameters, Cells, Update, ChildId };

    /// Facts about the job run that the attempt belongs to.
    struct Context {
        TextMap jobParameters;
        QJsonObject legacyParameters; ///< The run's `overriding_parameters`.
        bool isOver = false;          ///< The run is final, so an attempt that has not ended never will.
        bool wantsCells = true;
        bool isIteration = false;
        qint64 localRunId = 0; ///< The watched run's id on the local workspace; 0 on Databricks.
    };

    /// Returns the attempt's current record, without its iterations and its child run.
    [[nodiscard]] TaskRecord read(const QJsonObject &entry, const Context &context);
    /// Returns the parts still to be fetched, or to be refreshed while the attempt runs, most important first.
    [[nodiscard]] QList<Part> wanted() const;
    /// Returns false if it is worth fetching again. `isLastTry` accepts partial data. An `Io` error is permanent.
    [[nodiscard]] Result<bool> fetch(RestClient &rest, Part part, bool isLastTry);
    /// Drops the part from wanted(). Returns false if its absence is normal, as for an attempt that never ran.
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
    TaskRecord m_entry;   ///< Built from the `runs/get` entry alone.
    TaskRecord m_fetched; ///< Built from the separately fetched parts.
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
