#include "core/databricks/preflight/withheld_fields.h"

#include "core/model/scenario/scratch.h"

#include <QRegularExpression>

namespace flowbench::preflight {
namespace {

using Place = TemplatePlace;

class WithheldFields {
public:
    WithheldFields(const ReviewInput &subject, Expected &found) : m_subject(subject), m_found(found) {}

    void checkRun(const Place &run)
    {
        walkTemplate(run, m_subject.bundle, m_subject.copy.outline, [this](const ExpectedField &expected) {
            return expected.field && expected.place.isChecked
                   && check(*expected.field, expected.place, expected.subject);
        });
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

    void refuse(const Place &place, const QString &reason, const QString &suggestion = {})
    {
        if (!place.isChecked)
            return;
        const QString name = withoutScratch(place.path.join(u'.'), m_subject.scenario.placement.scratch);
        m_found.withheld.append(
            {Tr::tr("'%1' cannot be checked on Databricks: %2.").arg(name, reason) + u' '
                 + (suggestion.isEmpty() ? Tr::tr("Move it to a scenario for local runs.") : suggestion),
             place.path});
    }

    /// Checks each record field that an expression reads, by turning the access into a `$count` template.
    void checkExpression(const Place &place, const RunStep &step)
    {
        static const QRegularExpression datasets(uR"(\bevents\b.*[.'"](inputs|outputs)\b)"_s);
        static const QRegularExpression chain(uR"(\brecord((?:\s*(?:\.\w+|\[[^\]]*\]))*))"_s);
        static const QRegularExpression link(uR"re(\.(\w+)|\[\s*['"]([^\]]*)['"]\s*\]|\[[^\]]*\])re"_s);
        const QString text = TextTemplate::isTemplateText(place.value.toString()) ? place.value.toString() : QString();
        if (text.contains(datasets) || text.contains(statementKey()))
            refuse(place, noDatasets(), leaveDatasets());
        for (const QRegularExpressionMatch &use : chain.globalMatch(text)) {
            QStringList keys; // An empty key stands for a list index.
            for (const QRegularExpressionMatch &key : link.globalMatch(use.captured(1)))
                keys.prepend(key.captured(1) + key.captured(2));
            QJsonValue wanted = QJsonObject{{u"$count"_s, 0}};
            for (const QString &key : std::as_const(keys))
                wanted = key.isEmpty() ? QJsonValue(QJsonArray{wanted}) : QJsonObject{{key, wanted}};
            const Place run{wanted, place.path + JsonPath{u"record"_s}};
            checkRun(run);
            for (const Place &table : run.below(u"tables"_s).entries()) {
                if (!step.expect[u"tables"].toObject().contains(table.path.last()))
                    refuse(table, Tr::tr("only the tables that expect names are looked at"),
                           Tr::tr("Name it under expect.tables too."));
            }
        }
    }

    void refuseOperators(const Place &map, const QStringList &operators, const QString &reason,
                         const QString &suggestion)
    {
        for (const Place &view : map.views()) {
            for (const QString &name : operators) {
                if (!view.value[name].isUndefined())
                    refuse(view.below(name), reason, suggestion);
            }
        }
    }

    /// Refuses the field if Databricks does not report it. Returns whether to check the fields inside it too.
    bool check(const RecordField &field, const Place &place, const TemplateSubject &about)
    {
        const bool isStub = !about.isInChild && about.task && m_subject.copy.stubs.contains(about.task->key);
        const TaskKind kind = isStub ? TaskKind::Notebook : about.task ? about.task->kind : TaskKind::Other;
        const auto refuseIf = [&](bool isWithheld, const QString &reason, const QString &workaround = {}) {
            if (isWithheld)
                refuse(place, reason, workaround);
            return !isWithheld;
        };
        using On = RecordField::OnDatabricks;
        switch (field.onDatabricks) {
        case On::Given:
        case On::NotExpectable:
            break;
        case On::Undecided:
        case On::Withheld:
            return refuseIf(true, field.whyWithheld, field.workaround);
        case On::Workspace:
            return refuseIf(place.value == u"local"_s, Tr::tr("it is the host there"));
        case On::NamedTables:
            if (!about.isInChild)
                refuseOperators(place, {u"$count"_s, u"$contains"_s, u"$value"_s},
                                Tr::tr("only the tables that expect names are looked at"),
                                Tr::tr("Name each table as a key of expect.tables."));
            [[fallthrough]];
        case On::OwnRunOnly:
            return refuseIf(about.isInChild, Tr::tr("only the scenario's own run has these"),
                            Tr::tr("Expect them at the top."));
        case On::Logs:
            return refuseIf(traitsOf(kind).logs == TaskTraits::Logs::None,
                            Tr::tr("it gives the logs only of notebooks, scripts, wheels, JARs and dbt"),
                            Tr::tr("Expect the task's state, or its own results."));
        case On::Error:
            if (kind != TaskKind::Alert)
                refuseOperators(place, {u"$count"_s}, Tr::tr("it gives an error only as text"),
                                Tr::tr("Expect the error's type, message or trace."));
            return refuseIf(kind == TaskKind::Alert, Tr::tr("it gives no error for an alert"),
                            Tr::tr("Expect alert_state: ERROR."));
        case On::Trace:
            return refuseIf(kind == TaskKind::Pipeline, Tr::tr("a pipeline's events hold no trace"),
                            Tr::tr("Expect the error's type and message."));
        case On::StandIn:
            return refuseIf(!isStub && !Matcher().matches(place.value, QJsonValue::Undefined),
                            Tr::tr("it really runs every task that is no stub"));
        case On::Values:
            checkValues(place, about);
            break;
        case On::SqlRows:
            refuseIf(!isStub && !runsAsSqlFile(about), Tr::tr("it gives rows only for a SQL file"),
                     Tr::tr("With saved_queries: inline, a saved query of the scenario's own job runs as one."));
            break;
        case On::SqlTypes:
            for (const Place &type : place.items()) {
                if (!isStub && type.value.toString().contains(u'('))
                    refuse(type, Tr::tr("it gives a type without its precision"),
                           Tr::tr("Write {$contains: decimal}."));
            }
            break;
        case On::LoopInput:
            return refuseIf(about.isIteration && !isItemKnown(about),
                            Tr::tr("it does not tell a loop's items, nor a child job's task values"),
                            Tr::tr("Expect the iteration's parameters."));
        case On::Events:
            checkEvents(place);
            break;
        }
        return true;
    }

    /// Databricks does not report a loop's item. The client infers it from the loop's inputs or the body's parameters.
    [[nodiscard]] static bool isItemKnown(const TemplateSubject &about)
    {
        return !about.isInChild
               || (about.task
                   && (!about.loop->kindSettings().value(u"inputs").toString().contains(u".values.")
                       || compactJson(about.task->kindSettings()).contains(R"("{{input}}")")));
    }

    [[nodiscard]] bool runsAsSqlFile(const TemplateSubject &about) const
    {
        const QJsonObject settings = about.task ? about.task->kindSettings() : QJsonObject();
        return settings.contains(u"file")
               || (settings.contains(u"query") && !about.isInChild && m_subject.spec.inlinesSavedQueries);
    }

    void checkValues(const Place &values, const TemplateSubject &about)
    {
        if (about.isInChild || about.isIteration)
            return refuse(values,
                          Tr::tr("only a later task of the same job can read a task value, and none of a loop's body"),
                          Tr::tr("Expect a notebook's output instead."));
        refuseOperators(values, {u"$count"_s}, Tr::tr("task values can be read only by their keys"),
                        Tr::tr("Name each value."));
        for (const Place &value : values.entries()) {
            if (about.task && value.isChecked)
                m_found.values[about.task->key].append(value.path.last());
        }
    }

    void checkEvents(const Place &events)
    {
        for (const Place &event : events.items()) {
            for (const Place &part : event.entries()) {
                for (const Place &entry : part.entries()) {
                    if (entry.path.last() == u"source_code_location")
                        refuse(entry, Tr::tr("its events do not say where the code is"));
                }
            }
        }
    }

    const ReviewInput &m_subject;
    Expected &m_found;
};

} // namespace

Expected expectedOf(const ReviewInput &subject)
{
    Expected found;
    WithheldFields walker(subject, found);
    for (const RunStep &step : subject.copy.steps) {
        walker.checkRun({step.expect, step.field + JsonPath{u"expect"_s}});
        walker.checkLineage(step);
    }
    return found;
}

} // namespace flowbench::preflight
