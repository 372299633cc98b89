#pragma once

#include "core/workspace/compute/compute.h"

namespace flowbench {

/// SQL that runs outside any job, in a task's process and a Spark session of its own.
class Statement : public QObject, private TaskObserver {
    Q_OBJECT

public:
    enum class Phase { Pending, Running, Succeeded, Failed, Canceled };

    struct Chunk {
        qint64 rowOffset = 0;
        qint64 rowCount = 0;
        QByteArray rows; ///< JSON text, which takes far less memory than parsed values.
    };

    /// `request` has `statements`, the last of which produces the result. It may also have `parameters`, `catalog`,
    /// `schema`, `row_limit` and `byte_limit`.
    Statement(Compute &compute, const Sandbox &sandbox, const QString &workspaceUrl, const QJsonObject &request,
              QObject *parent);

    void cancel();

    [[nodiscard]] QString sandboxId() const { return m_sandboxId; }
    [[nodiscard]] Phase phase() const { return m_phase; }
    [[nodiscard]] bool hasEnded() const { return m_phase != Phase::Pending && m_phase != Phase::Running; }
    /// Returns why the statement failed. The kind is `BadInput` if the SQL is at fault.
    [[nodiscard]] const Error &error() const { return m_error; }
    /// Returns the result's schema in Spark's JSON format.
    [[nodiscard]] QJsonObject schema() const { return m_schema; }
    [[nodiscard]] const QList<Chunk> &chunks() const { return m_chunks; }
    [[nodiscard]] qint64 byteCount() const;
    [[nodiscard]] bool isTruncated() const { return m_isTruncated; }

signals:
    void finished();

private:
    void waiting(const QString &) override {}
    void running() override { m_phase = Phase::Running; }
    void printed(const QString &) override {}
    void used(const DataUse &) override {}
    void noticed(const Notice &) override {}
    Result<> setTaskValue(const QString &, const QString &) override { return noTaskValues(); }
    Result<QString> taskValue(const QString &, const QString &) override { return noTaskValues(); }
    QString secret(const QString &, const QString &) override { return {}; }
    void ended(const TaskEnd &end) override;

    [[nodiscard]] static tl::unexpected<Error> noTaskValues() { return badInput(u"SQL has no task values."_s); }
    void finish(Phase phase);

    QString m_sandboxId;
    Phase m_phase = Phase::Pending;
    Error m_error;
    QJsonObject m_schema;
    QList<Chunk> m_chunks;
    bool m_isTruncated = false;
    std::unique_ptr<Execution> m_execution;
};

} // namespace flowbench
