#include "core/model/scenario/expectations.h"

#include "core/common/base/nearest.h"

#include <QRegularExpression>

namespace flowbench {
namespace {

QStringList words(const QString &text)
{
    return text.split(u' ', Qt::SkipEmptyParts);
}

QStringList fieldsOf(const Task *task)
{
    static const QHash<QString, QString> byType{{u"notebook"_s, u"output cells"_s},
                                                {u"condition"_s, u"outcome"_s},
                                                {u"sql"_s, u"sql alert_state"_s},
                                                {u"alert"_s, u"alert_state"_s},
                                                {u"for_each"_s, u"iterations stats"_s},
                                                {u"run_job"_s, u"child"_s},
                                                {u"dbt"_s, u"dbt"_s},
                                                {u"pipeline"_s, u"pipeline"_s}};
    return words(
        u"type state message started_ms duration_ms attempts parameters values logs error stand_in reused reads "
        "writes "_s
        + (task ? byType.value(task->type) : byType.values().join(u' ')));
}

/// A place in the template.
struct Place {
    QJsonValue value;
    JsonPath path;

    [[nodiscard]] Place operator[](const QString &key) const { return {value[key], path + JsonPath{key}}; }
    [[nodiscard]] QStringList keys() const
    {
        QStringList all = value.toObject().keys();
        all.removeIf(isOperator);
        return all;
    }
    /// The templates for a list's items, also those under an operator.
    [[nodiscard]] QList<Place> items() const
    {
        QList<Place> all;
        for (const QJsonValue item : value.toArray())
            all.append({item, path + JsonPath{QString::number(all.size())}});
        for (const QString &key : {u"$unordered"_s, u"$includes"_s, u"$value"_s}) {
            if (value[key].isArray())
                all += (*this)[key].items();
        }
        if (!value[u"$contains"].isUndefined())
            all.append((*this)[u"$contains"_s]);
        return all;
    }
    [[nodiscard]] QList<Place> entries() const
    {
        QList<Place> all;
        for (const QString &key : keys())
            all.append((*this)[key]);
        return all;
    }
};

class ExpectChecker {
public:
    explicit ExpectChecker(const Bundle &bundle) : m_bundle(bundle) {}

    [[nodiscard]] QList<JobFault> check(const QJsonObject &expect, const Job &job, const QStringList &queries)
    {
        const Place root{expect};
        m_faults = templateFaults(expect);
        if (m_faults.isEmpty()) {
            checkRun(root, &job);
            checkKeys(root[u"parameters"_s], job.parameterNames(), Tr::tr("The job has no parameter '%1'."));
            checkKeys(root[u"queries"_s], queries, Tr::tr("The scenario has no query '%1'."));
        }
        return m_faults;
    }

private:
    /// `fault` has a %1 for the key.
    void checkKeys(const Place &place, const QStringList &known, const QString &fault)
    {
        for (const QString &key : place.keys()) {
            if (!known.contains(key))
                m_faults.append({fault.arg(key) + suggestion(key, known), place[key].path});
        }
    }

    void checkFields(const Place &place, const QStringList &known)
    {
        checkKeys(place, known, Tr::tr("A run record has no field '%1' at this place."));
    }

    void checkState(const Place &place)
    {
        if (const QString name = plainText(place.value);
            !place.value.isUndefined() && !place.value.isObject() && !finalStateNames().contains(name))
            m_faults.append(
                {Tr::tr("'%1' is not a state.").arg(name) + suggestion(name, finalStateNames()), place.path});
    }

    /// `job` is null for a child job from outside the bundle.
    void checkRun(const Place &run, const Job *job)
    {
        checkFields(run, words(u"flowbench id name job workspace result message parameters executed started_ms "
                               "duration_ms tasks tables queries notifications assumed notices warnings"_s));
        for (const Place &notification : run[u"notifications"_s].items())
            checkFields(notification, words(u"recipient event channel task"_s));
        for (const Place &notice : run[u"notices"_s].items())
            checkFields(notice, words(u"code subject message task file line"_s));
        checkState(run[u"result"_s]);
        const QString unknownTask = Tr::tr("The job has no task '%1'.");
        if (job)
            checkKeys(run[u"tasks"_s], job->taskKeys(), unknownTask);
        for (const Place &task : run[u"tasks"_s].entries())
            checkTask(task, job ? job->taskForKey(task.path.last()) : nullptr, {});
        for (const Place &item : run[u"executed"_s].items()) {
            if (const QString key = plainText(item.value); job && !item.value.isObject() && !job->taskForKey(key))
                m_faults.append({unknownTask.arg(key) + suggestion(key, job->taskKeys()), item.path});
        }
        for (const Place &table : run[u"tables"_s].entries()) {
            if (table.path.last().count(u'.') < 2)
                m_faults.append(
                    {Tr::tr("Name the table '%1' as catalog.schema.table.").arg(table.path.last()), table.path});
            checkFields(table, words(u"count columns"_s));
        }
    }

    void checkTask(const Place &place, const Task *task, const QStringList &moreFields)
    {
        checkFields(place, fieldsOf(task) + moreFields);
        checkState(place[u"state"_s]);
        checkError(place);
        checkFields(place[u"sql"_s], words(u"columns types rows truncated row_count query_text"_s));
        checkFields(place[u"stats"_s], words(u"total succeeded failed"_s));
        checkDbt(place[u"dbt"_s]);
        checkPipeline(place[u"pipeline"_s]);
        for (const Place &attempt : place[u"attempts"_s].items()) {
            checkFields(attempt, words(u"state error logs started_ms duration_ms"_s));
            checkState(attempt[u"state"_s]);
            checkError(attempt);
        }
        for (const Place &cell : place[u"cells"_s].items()) {
            checkFields(cell, words(u"language title line source stdout tables images error"_s));
            checkError(cell);
            for (const Place &table : cell[u"tables"_s].items())
                checkFields(table, words(u"columns types rows truncated row_count"_s));
        }
        for (const Place &iteration : place[u"iterations"_s].items())
            checkTask(iteration, task ? task->body.get() : nullptr, {u"input"_s});
        if (const Place child = place[u"child"_s]; child.value.isObject()) {
            const std::optional<Job> job = calledJob(task);
            checkRun(child, job ? &*job : nullptr);
        }
    }

    void checkDbt(const Place &dbt)
    {
        checkFields(dbt, words(u"all_passed failed_models results other_results log"_s));
        for (const Place &node : dbt[u"results"_s].entries() + dbt[u"other_results"_s].entries())
            checkFields(node, words(u"status message failures execution_time path compiled_sql"_s));
    }

    void checkPipeline(const Place &update)
    {
        checkFields(update, words(u"update_id state cause full_refresh events datasets"_s));
        for (const Place &dataset : update[u"datasets"_s].entries()) {
            checkFields(dataset, words(u"name type state rows dropped deleted expectations"_s));
            for (const Place &expectation : dataset[u"expectations"_s].entries())
                checkFields(expectation, words(u"passed failed"_s));
        }
    }

    void checkError(const Place &owner)
    {
        checkFields(owner[u"error"_s], words(u"type message trace details missing file line"_s));
    }

    [[nodiscard]] std::optional<Job> calledJob(const Task *task) const
    {
        static const QRegularExpression jobId(uR"(^\$\{resources\.jobs\.([^.]+)\.id\}$)"_s);
        const QString key =
            task ? jobId.match(task->kindSettings().value(u"job_id").toString()).captured(1) : QString();
        return m_bundle.jobKeys().contains(key) ? std::optional(Job(m_bundle.jobSettings(key))) : std::nullopt;
    }

    const Bundle &m_bundle;
    QList<JobFault> m_faults;
};

} // namespace

QList<JobFault> checkExpect(const QJsonObject &expect, const Bundle &bundle, const Job &job, const QStringList &queries)
{
    return ExpectChecker(bundle).check(expect, job, queries);
}

std::optional<QString> eventKeyFault(const QString &key, const Bundle &bundle, const QString &jobKey, const Job &job)
{
    static const QRegularExpression ending(uR"((\.query\.\d+)?\.event\.\w+\z)"_s);
    const QString name = QString(key).remove(ending);
    const QString owner = name.section(u'.', 0, 0);
    QStringList known = bundle.jobKeys() << jobKey;
    for (const Job named = owner == jobKey ? job : Job(bundle.jobSettings(owner)); const Task &task : named.tasks()) {
        known.append(owner + u'.' + task.key);
        if (task.body)
            known.append(known.last() + u'.' + task.body->key);
    }
    if (known.contains(name))
        return std::nullopt;
    return Tr::tr("No job, task or loop body is named '%1'.").arg(name) + suggestion(name, known);
}

} // namespace flowbench
