#include "core/results/history/record_facts.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QSet>

namespace flowbench {

namespace {

/// Hides what tells one run from another that did the same.
class Masker {
public:
    explicit Masker(const RunRecord &record) : m_scratch(record.scratch.section(u'.', -1))
    {
        for (qsizetype step = 0; step < record.stepCount(); ++step)
            learn(record.step(step));
    }

    [[nodiscard]] QString masked(const QString &text) const
    {
        static const QRegularExpression candidate(
            uR"((?<!\d)(?:\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)?|\d{13,19}|\d{10}(?:\.\d+)?)(?!\d))"_s);
        QString result;
        qsizetype copied = 0;
        for (const QRegularExpressionMatch &match : candidate.globalMatch(text)) {
            const bool isId = m_ids.contains(match.captured().toLongLong());
            if (isId || isDuringRun(match.captured())) {
                result += text.sliced(copied, match.capturedStart() - copied) + (isId ? u"<id>"_s : u"<time>"_s);
                copied = match.capturedEnd();
            }
        }
        result += text.sliced(copied);
        // Only its last part is the run's own, and a text may have that alone.
        return m_scratch.isEmpty() ? result : result.replace(m_scratch, u"flowbench_scratch"_s);
    }

private:
    void learn(const RunRecord &run)
    {
        m_ids << run.jobId << run.runId;
        m_ids.remove(0);
        m_periods.append(
            {{run.toldStartMs, run.toldStartMs + run.durationMs}, {run.startedMs, run.startedMs + run.durationMs}});
        for (const TaskRecord &task : run.tasks)
            learn(task);
    }

    void learn(const TaskRecord &task)
    {
        if (task.runId != 0)
            m_ids << task.runId;
        if (!task.reusedFrom.isEmpty())
            m_periods.append({task.startedMs, task.startedMs + task.durationMs});
        for (const TaskRecord &iteration : task.iterations)
            learn(iteration);
        if (task.child)
            learn(*task.child);
    }

    [[nodiscard]] bool isDuringRun(QString text) const
    {
        constexpr qint64 roundingMs = 1000;
        if (text.size() > 13 && !text.contains(u'.') && !text.contains(u':'))
            return false;
        qint64 ms = text.size() == 13 && !text.contains(u'.') ? text.toLongLong() : qint64(text.toDouble() * 1000);
        if (text.contains(u':')) {
            QDateTime time = QDateTime::fromString(text.replace(u' ', u'T'), Qt::ISODateWithMs);
            if (time.timeSpec() == Qt::LocalTime)
                time.setTimeSpec(Qt::UTC);
            ms = time.toMSecsSinceEpoch();
        }
        return std::ranges::any_of(m_periods, [ms](const auto &period) {
            return period.first > 0 && ms >= period.first - roundingMs && ms <= period.second;
        });
    }

    QString m_scratch;
    QSet<qint64> m_ids;
    QList<std::pair<qint64, qint64>> m_periods;
};

class FactFinder {
public:
    explicit FactFinder(const RunRecord &record) : m_masker(record) {}

    void addRun(const QString &prefix, const RunRecord &run)
    {
        add(u"state"_s, prefix + u"result"_s, stateName(run.result));
        for (const auto &[name, value] : run.parameters.asKeyValueRange())
            add(u"parameter"_s, prefix + u"parameters."_s + name, value);
        for (const auto &[key, task] : run.tasks.asKeyValueRange())
            addTask(prefix + u"tasks."_s + key + u'.', task);
        for (const auto &[name, rows] : run.queries.asKeyValueRange())
            addRows(prefix + u"queries."_s + name, rows);
        for (qsizetype index = 0; index < run.then.size(); ++index)
            addRun(u"%1then.%2."_s.arg(prefix).arg(index), run.then[index]);
    }

    QMap<QString, Fact> facts;

private:
    void add(const QString &section, const QString &path, const std::optional<QString> &text)
    {
        if (text)
            facts.insert(path, {section, m_masker.masked(*text)});
    }

    void addRows(const QString &path, RowSet table)
    {
        for (RowSet::Row &row : table.rows) {
            for (std::optional<QString> &cell : row)
                cell = cell ? std::optional(m_masker.masked(*cell)) : std::nullopt;
        }
        facts.insert(path, {u"rows"_s, {}, table});
    }

    void addTask(const QString &prefix, const TaskRecord &task)
    {
        add(u"state"_s, prefix + u"state"_s, stateName(task.state));
        add(u"state"_s, prefix + u"alert_state"_s, task.alertState);
        if (task.outcome)
            add(u"state"_s, prefix + u"outcome"_s, plainText(*task.outcome));
        if (!task.standIn.isEmpty())
            add(u"settings"_s, prefix + u"stand_in"_s, task.standIn);
        if (task.error)
            add(u"state"_s, prefix + u"error"_s, task.error->type + u": "_s + task.error->message.section(u'\n', 0, 0));
        QMap<QString, Fact> received;
        addJsonFacts(received, {}, prefix + u"parameters"_s, task.parameters);
        for (const auto &[path, fact] : std::as_const(received).asKeyValueRange())
            add(u"parameter"_s, path, fact.text);
        add(u"parameter"_s, prefix + u"input"_s, task.input);
        for (const auto &[key, json] : task.values.asKeyValueRange())
            add(u"value"_s, prefix + u"values."_s + key, json);
        add(u"output"_s, prefix + u"output"_s, task.output);
        if (task.sql)
            addRows(prefix + u"sql"_s, task.sql->table);
        if (task.dbt)
            addDbt(prefix + u"dbt.results."_s, *task.dbt);
        if (task.pipeline)
            addJsonFacts(facts, u"pipeline"_s, prefix + u"pipeline.datasets"_s,
                         pipelineJson(*task.pipeline).value(u"datasets"));
        for (qsizetype index = 0; index < task.iterations.size(); ++index)
            addTask(u"%1iterations.%2."_s.arg(prefix).arg(index), task.iterations[index]);
        if (task.child)
            addRun(prefix + u"child."_s, *task.child);
    }

    void addDbt(const QString &prefix, const DbtResult &dbt)
    {
        for (const DbtNode &node : dbt.others + dbt.nodes) {
            add(u"dbt"_s, prefix + node.id + u".status"_s, node.status);
            if (node.failures)
                add(u"dbt"_s, prefix + node.id + u".failures"_s, QString::number(*node.failures));
        }
    }

    Masker m_masker;
};

} // namespace

QMap<QString, Fact> factsOf(const RunRecord &record)
{
    FactFinder finder(record);
    finder.addRun({}, record);
    return finder.facts;
}

void addJsonFacts(QMap<QString, Fact> &facts, const QString &section, const QString &path, const QJsonValue &json)
{
    const QJsonObject object = json.toObject();
    const QJsonArray array = json.toArray();
    for (const QString &key : object.keys())
        addJsonFacts(facts, section, path + u'.' + key, object[key]);
    for (qsizetype index = 0; index < array.size(); ++index)
        addJsonFacts(facts, section, path + u'.' + array[index][u"task_key"].toString(QString::number(index)),
                     array[index]);
    if (!json.isObject() && !json.isArray() && !json.isUndefined())
        facts.insert(path, {section, plainText(json)});
}

} // namespace flowbench
