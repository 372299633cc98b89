#include "core/databricks/preflight/withheld_fields.h"

#include "core/databricks/preflight/template_place.h"
#include "core/model/scenario/scratch.h"

#include <QRegularExpression>

namespace flowbench::review {
namespace {

/// The task that a part of the template is about.
struct Target {
    const Task *task = nullptr; ///< Null in a job from outside the bundle.
    bool isOwn = false;         ///< In the scenario's job.
    bool isIteration = false;
};

class Walker {
public:
    Walker(const Subject &subject, Expected &found) : m_subject(subject), m_found(found) {}

    void checkRun(const Place &run, const Job *job, bool isOwn)
    {
        for (const Place &field : run.entries()) {
            const QString &key = field.path.last();
            if (key == u"assumed")
                refuse(field, Tr::tr("only a sandbox supplies what is missing"));
            else if (key == u"workspace" && field.value == u"local"_s)
                refuse(field, Tr::tr("it is the host there"));
            else if (!isOwn && (key == u"tables" || key == u"queries" || key == u"notifications"))
                refuse(field, Tr::tr("only the scenario's own run has these"), Tr::tr("Expect them at the top."));
            else if (key == u"tables")
                refuseOperators(field, {u"$count"_s, u"$contains"_s, u"$value"_s},
                                Tr::tr("only the tables that expect names are looked at"),
                                Tr::tr("Name each table as a key of expect.tables."));
            for (const Place &task : key == u"tasks" ? field.entries() : QList<Place>())
                checkTask(task, {job ? job->taskForKey(task.path.last()) : nullptr, isOwn});
        }
    }

    void checkLineage(const RunStep &step)
    {
        const JsonPath field = step.field + JsonPath{u"lineage"_s};
        const LineageCheck check = step.lineage.withFile(m_subject.scenario.folder).value_or(step.lineage);
        for (const Place &event : Place{check.templates, field}.entries()) {
            if (event.path.last().contains(statementKey()))
                refuse(event, noDatasets(), leaveDatasets());
            for (const Place &one : QList{event} + event.items()) {
                for (const Place &part : event.path.last().endsWith(u".start") ? QList<Place>() : one.entries()) {
                    if (part.path.last() == u"inputs" || part.path.last() == u"outputs")
                        refuse(part, noDatasets(), leaveDatasets());
                }
            }
        }
        for (const QString &name : check.values.keys()) {
            for (const QString &side : {u"actual"_s, u"expected"_s})
                checkExpression({check.values.value(name)[side], field + JsonPath{u"values"_s, name, side}}, step);
        }
    }

private:
    static const QRegularExpression &statementKey()
    {
        static const QRegularExpression pattern(uR"(\.query\.\d+\.event\.)"_s);
        return pattern;
    }
    static QString noDatasets() { return Tr::tr("it does not tell a task's statements, or what they read and wrote"); }
    static QString leaveDatasets()
    {
        return Tr::tr("Assert on the events of jobs and tasks, and on the data under queries.");
    }

    void refuse(const Place &place, const QString &reason, const QString &wayRound = {})
    {
        const QString name = withoutScratch(place.path.join(u'.'), m_subject.scenario.placement.scratch);
        m_found.withheld.append(
            {Tr::tr("'%1' cannot be checked on Databricks: %2.").arg(name, reason) + u' '
                 + (wayRound.isEmpty() ? Tr::tr("Move it to a scenario for local runs.") : wayRound),
             place.path});
    }

    void refuseEntries(const Place &map, const QStringList &keys, const QString &reason, const QString &wayRound)
    {
        for (const Place &entry : map.entries()) {
            if (keys.contains(entry.path.last()))
                refuse(entry, reason, wayRound);
        }
    }

    /// What an expression reads of the record is checked as a template that counts it.
    void checkExpression(const Place &place, const RunStep &step)
    {
        static const QRegularExpression datasets(uR"(\bevents\b.*[.'"](inputs|outputs)\b)"_s);
        static const QRegularExpression chain(uR"(\brecord((?:\s*(?:\.\w+|\[[^\]]*\]))*))"_s);
        static const QRegularExpression link(uR"re(\.(\w+)|\[\s*['"]([^\]]*)['"]\s*\]|\[[^\]]*\])re"_s);
        const QString text = TextTemplate::isOne(place.value.toString()) ? place.value.toString() : QString();
        if (text.contains(datasets) || text.contains(statementKey()))
            refuse(place, noDatasets(), leaveDatasets());
        for (const QRegularExpressionMatch &use : chain.globalMatch(text)) {
            QStringList keys; // Empty for a place in a list.
            for (const QRegularExpressionMatch &key : link.globalMatch(use.captured(1)))
                keys.prepend(key.captured(1) + key.captured(2));
            QJsonValue wanted = QJsonObject{{u"$count"_s, 0}};
            for (const QString &key : std::as_const(keys))
                wanted = key.isEmpty() ? QJsonValue(QJsonArray{wanted}) : QJsonObject{{key, wanted}};
            const Place run{wanted, place.path + JsonPath{u"record"_s}};
            checkRun(run, &m_subject.copy.outline, true);
            for (const Place &table : run.below(u"tables"_s).entries()) {
                if (!step.expect[u"tables"].toObject().contains(table.path.last()))
                    refuse(table, Tr::tr("only the tables that expect names are looked at"),
                           Tr::tr("Name it under expect.tables too."));
            }
        }
    }

    void refuseOperators(const Place &map, const QStringList &operators, const QString &reason, const QString &wayRound)
    {
        for (const Place &view : map.views()) {
            for (const QString &name : operators) {
                if (!view.value[name].isUndefined())
                    refuse(view.below(name), reason, wayRound);
            }
        }
    }

    [[nodiscard]] bool isStub(const Target &target) const
    {
        return target.isOwn && target.task && m_subject.copy.stubs.contains(target.task->key);
    }

    void checkTask(const Place &place, const Target &target)
    {
        checkAttempt(place, target);
        for (const Place &field : place.entries()) {
            const QString &key = field.path.last();
            if (key == u"reads" || key == u"writes")
                refuse(field, noDatasets(), Tr::tr("Check the data under expect.tables or queries."));
            else if (key == u"stand_in" && !isStub(target) && !Matcher().matches(field.value, QJsonValue::Undefined))
                refuse(field, Tr::tr("it really runs every task that is no stub"));
            else if (key == u"values")
                checkValues(field, target);
            else if (key == u"sql")
                checkSql(field, target);
            else if (key == u"dbt")
                checkDbt(field);
            else if (key == u"child")
                checkChild(field, target.task);
            else if (key == u"pipeline")
                checkPipeline(field);
            for (const Place &item : field.items()) {
                if (key == u"attempts")
                    checkAttempt(item, target);
                else if (key == u"cells")
                    checkCell(item);
                else if (key == u"iterations")
                    checkIteration(item, target);
            }
        }
    }

    void checkIteration(const Place &iteration, const Target &loop)
    {
        const Task *body = loop.task ? loop.task->body.get() : nullptr;
        checkTask(iteration, {body, loop.isOwn, true});
        // Databricks does not tell an item. The client has it from the loop's inputs, or from the body's parameters.
        const bool isKnown = loop.isOwn
                             || (body
                                 && (!loop.task->kindSettings().value(u"inputs").toString().contains(u".values.")
                                     || compactJson(body->kindSettings()).contains(R"("{{input}}")")));
        if (!isKnown)
            refuseEntries(iteration, {u"input"_s},
                          Tr::tr("it does not tell a loop's items, nor a child job's task values"),
                          Tr::tr("Expect the iteration's parameters."));
    }

    void checkAttempt(const Place &place, const Target &target)
    {
        static const QStringList printing{u"notebook"_s, u"spark_python"_s, u"python_wheel"_s, u"spark_jar"_s,
                                          u"dbt"_s};
        const QString type = isStub(target) ? u"notebook"_s : target.task ? target.task->type : QString();
        if (!printing.contains(type))
            refuseEntries(place, {u"logs"_s},
                          Tr::tr("it gives the logs only of notebooks, scripts, wheels, JARs and dbt"),
                          Tr::tr("Expect the task's state, or its own results."));
        if (type == u"alert")
            refuseEntries(place, {u"error"_s}, Tr::tr("it gives no error for an alert"),
                          Tr::tr("Expect alert_state: ERROR."));
        else
            checkError(place);
        for (const Place &error : type == u"pipeline" ? place.entries() : QList<Place>()) {
            if (error.path.last() == u"error")
                refuseEntries(error, {u"trace"_s}, Tr::tr("a pipeline's events hold no trace"),
                              Tr::tr("Expect the error's type and message."));
        }
    }

    void checkError(const Place &owner)
    {
        for (const Place &field : owner.entries()) {
            if (field.path.last() != u"error")
                continue;
            const QString reason = Tr::tr("it gives an error only as text");
            const QString wayRound = Tr::tr("Expect the error's type, message or trace.");
            refuseEntries(field, {u"file"_s, u"line"_s, u"details"_s, u"missing"_s}, reason, wayRound);
            refuseOperators(field, {u"$count"_s}, reason, wayRound);
        }
    }

    void checkCell(const Place &cell)
    {
        checkError(cell);
        refuseEntries(cell, {u"tables"_s, u"images"_s}, Tr::tr("the form of what a cell displayed is not known"),
                      Tr::tr("Ask for the rows under queries."));
        refuseEntries(cell, {u"line"_s}, Tr::tr("a cell has no place in a file there"),
                      Tr::tr("Expect its source or title."));
    }

    void checkValues(const Place &values, const Target &target)
    {
        if (!target.isOwn || target.isIteration)
            return refuse(values,
                          Tr::tr("only a later task of the same job can read a task value, and none of a loop's body"),
                          Tr::tr("Expect a notebook's output instead."));
        refuseOperators(values, {u"$count"_s}, Tr::tr("task values can be read only by their keys"),
                        Tr::tr("Name each value."));
        for (const Place &value : target.task ? values.entries() : QList<Place>())
            m_found.values[target.task->key].append(value.path.last());
    }

    void checkSql(const Place &sql, const Target &target)
    {
        const QJsonObject kind = target.task ? target.task->kindSettings() : QJsonObject();
        const bool isInlined =
            kind.contains(u"query") && target.isOwn && !m_subject.says(u"saved_queries"_s, u"deployed");
        if (!isStub(target) && !kind.contains(u"file") && !isInlined)
            refuse(sql, Tr::tr("it gives rows only for a SQL file"),
                   Tr::tr("With saved_queries: inline, a saved query of the scenario's own job runs as one."));
        refuseEntries(sql, {u"row_count"_s}, Tr::tr("it does not count the rows that it leaves out"),
                      Tr::tr("Count them under queries."));
        for (const Place &field : isStub(target) ? QList<Place>() : sql.entries()) {
            for (const Place &type : field.path.last() == u"types" ? field.items() : QList<Place>()) {
                if (type.value.toString().contains(u'('))
                    refuse(type, Tr::tr("it gives a type without its precision"),
                           Tr::tr("Write {$contains: decimal}."));
            }
        }
    }

    void checkChild(const Place &child, const Task *task)
    {
        const QString key = task ? resourceKeyOf(task->kindSettings().value(u"job_id")) : QString();
        const Job job(m_subject.bundle.jobSettings(key));
        checkRun(child, &job, false);
    }

    void checkDbt(const Place &dbt)
    {
        for (const Place &field : dbt.entries()) {
            if (field.path.last() == u"other_results")
                refuse(field, Tr::tr("it keeps only the results of the last dbt command"),
                       Tr::tr("Expect them under dbt.results."));
        }
    }

    void checkPipeline(const Place &update)
    {
        for (const Place &field : update.entries()) {
            for (const Place &event : field.path.last() == u"events" ? field.items() : QList<Place>()) {
                for (const Place &part : event.entries())
                    refuseEntries(part, {u"source_code_location"_s}, Tr::tr("its events do not say where the code is"),
                                  {});
            }
        }
    }

    const Subject &m_subject;
    Expected &m_found;
};

} // namespace

Expected expectedOf(const Subject &subject)
{
    Expected found;
    Walker walker(subject, found);
    for (const RunStep &step : subject.copy.steps) {
        walker.checkRun({step.expect, step.field + JsonPath{u"expect"_s}}, &subject.copy.outline, true);
        walker.checkLineage(step);
    }
    return found;
}

} // namespace flowbench::review
