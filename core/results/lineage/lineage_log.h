#pragma once

#include "core/results/lineage/datasets.h"
#include "core/results/lineage/event.h"
#include "core/results/record/run_record.h"

#include <QSet>

namespace flowbench {

struct LineageNames {
    QString jobNamespace = u"flowbench"_s;
    QString tableNamespace = u"unitycatalog://local"_s;
};

/// Turns the records of one job run, as they come, into its OpenLineage events.
class LineageLog {
public:
    /// If `repair` is above 0, the events describe that repair of the job run `repairedRunId`.
    explicit LineageLog(LineageNames names = {}, qint64 repair = 0, qint64 repairedRunId = 0);

    /// Returns the events that are new since the last call, oldest first. Reused tasks have no events.
    QJsonArray follow(const RunRecord &run);
    [[nodiscard]] const QJsonArray &events() const { return m_events; }

private:
    /// A job run, an attempt or a statement.
    struct Span {
        QString name;
        QString runId;
        QString kind;    ///< Its `jobType`.
        QJsonObject own; ///< The `flowbench_run` facet; empty for a statement.
        QJsonObject parent;
        QString sql;
    };

    void addRun(const RunRecord &run, const Coordinates &place, const Span *parent);
    void addTask(const QString &name, const TaskRecord &task, Coordinates place, const Span &parent);
    void addStatements(const TaskRecord &attempt, const Span &parent);
    void start(const Span &span, qint64 atMs);
    void end(const Span &span, qint64 atMs, State state, const std::optional<TaskError> &error,
             const EventDatasets &datasets);
    [[nodiscard]] QJsonObject eventOf(const Span &span, const QString &type, qint64 atMs, QJsonObject runFacets) const;
    [[nodiscard]] QJsonObject parentFacet(const Span *parent) const;

    LineageNames m_names;
    qint64 m_repair;
    qint64 m_repairedRunId;
    QSet<QString> m_started;
    QSet<QString> m_ended;
    QList<std::pair<qint64, QJsonObject>> m_new;
    QJsonArray m_events;
};

/// Returns the events of the tasks in `keys`, including the events of their statements, iterations and child runs.
[[nodiscard]] QJsonArray eventsOfTasks(const QJsonArray &events, const QString &job, const QSet<QString> &keys);

} // namespace flowbench
