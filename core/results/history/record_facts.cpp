#include "core/results/history/record_facts.h"

#include "core/results/record/record_fields.h"
#include "core/results/record/record_json.h"
#include "core/results/record/wire_json.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QSet>

namespace flowbench {

namespace {

/// Masks the ids, times and scratch schema names that differ between otherwise identical runs.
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
        // Only the schema part of the scratch name is unique to the run, and it may appear without its catalog.
        return m_scratch.isEmpty() ? result : result.replace(m_scratch, u"flowbench_scratch"_s);
    }

private:
    void learn(const RunRecord &run)
    {
        m_ids << run.jobId << run.runId;
        m_ids.remove(0);
        m_periods.append({{run.reportedStartMs, run.reportedStartMs + run.durationMs},
                          {run.startedMs, run.startedMs + run.durationMs}});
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

    void addObject(const QString &prefix, RecordPart part, const QJsonValue &object)
    {
        for (const RecordField &field : recordFields()[part]) {
            // Merge both lists, since it does not matter for a comparison which dbt command ran a node.
            const QString name = field.name == u"other_results" ? u"results"_s : field.name;
            if (const QJsonValue value = object[field.name]; !value.isUndefined() && !value.isNull())
                addField(prefix + name, field, value);
        }
    }

    QMap<QString, ComparedValue> facts;

private:
    void addField(const QString &path, const RecordField &field, const QJsonValue &value)
    {
        using enum RecordField::Compared;
        static const QMap<RecordField::Compared, QString> sections{
            {State, u"state"_s},      {Parameter, u"parameter"_s}, {Settings, u"settings"_s},
            {Value, u"value"_s},      {Output, u"output"_s},       {Dbt, u"dbt"_s},
            {Pipeline, u"pipeline"_s}};
        if (field.compared == Inside && field.inner->form == RecordField::Inner::Form::One) {
            addObject(path + u'.', field.inner->part, value);
        } else if (field.compared == Inside) {
            for (const QString &step : stepsBelow(value))
                addObject(path + u'.' + step + u'.', field.inner->part, valueAt(value, {step}));
        } else if (field.compared == Rows && field.inner) {
            addRows(path, readQueryResult(value));
        } else if (field.compared == Rows) {
            for (const QString &name : stepsBelow(value))
                addRows(path + u'.' + name, readQueryResult(value[name]));
        } else if (field.compared == Error) {
            addValues(sections[State], path,
                      value[u"type"].toString() + u": "_s + value[u"message"].toString().section(u'\n', 0, 0));
        } else if (field.compared != No) {
            addValues(sections[field.compared], path, value);
        }
    }

    void addValues(const QString &section, const QString &path, const QJsonValue &value)
    {
        QMap<QString, ComparedValue> found;
        addJsonFacts(found, section, path, value);
        for (const auto &[place, fact] : std::as_const(found).asKeyValueRange()) {
            if (!facts.contains(place))
                facts.insert(place, {section, m_masker.masked(fact.text)});
        }
    }

    void addRows(const QString &path, RowSet table)
    {
        for (RowSet::Row &row : table.rows) {
            for (std::optional<QString> &cell : row)
                cell = cell ? std::optional(m_masker.masked(*cell)) : std::nullopt;
        }
        facts.insert(path, {u"rows"_s, {}, table});
    }

    Masker m_masker;
};

} // namespace

QMap<QString, ComparedValue> factsOf(const RunRecord &record)
{
    FactFinder finder(record);
    finder.addObject({}, RecordPart::Run, comparableRecordJson(record));
    return finder.facts;
}

void addJsonFacts(QMap<QString, ComparedValue> &facts, const QString &section, const QString &path,
                  const QJsonValue &json)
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
