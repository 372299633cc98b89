#include "core/model/scenario/expectations.h"

#include "core/common/base/nearest.h"
#include "core/model/scenario/template_walk.h"

#include <QRegularExpression>

namespace flowbench {
namespace {

/// Returns the fields that an `expect` template may name in this part of the record.
QStringList expectableFields(RecordPart part, const TemplateSubject &subject)
{
    QStringList names;
    for (const RecordField &field : recordFields()[part]) {
        const bool fitsTask =
            !subject.task || field.taskKinds.isEmpty() || field.taskKinds.contains(subject.task->kind);
        if (fitsTask && field.onDatabricks != RecordField::OnDatabricks::NotExpectable
            && (field.onDatabricks != RecordField::OnDatabricks::LoopInput || subject.isIteration))
            names.append(field.name);
    }
    return names;
}

class ExpectChecker {
public:
    explicit ExpectChecker(QStringList queries) : m_queries(std::move(queries)) {}

    /// Returns whether the record has that field.
    bool check(const ExpectedField &expected)
    {
        const auto &[place, part, field, subject] = expected;
        const QString &key = place.path.last();
        if (!isKnown(key, place, expectableFields(part, subject),
                     Tr::tr("A run record has no field '%1' at this place.")))
            return false;
        if (field->holdsState && !place.value.isObject())
            isKnown(plainText(place.value), place, finalStateNames(), Tr::tr("'%1' is not a state."));
        if (part == RecordPart::Run)
            checkNames(place, subject);
        return true;
    }

    QList<JobFault> faults;

private:
    /// Checks the names of tasks, parameters, queries and tables below a field of a run.
    void checkNames(const TemplatePlace &place, const TemplateSubject &subject)
    {
        const QString &key = place.path.last();
        const QString unknownTask = Tr::tr("The job has no task '%1'.");
        for (const TemplatePlace &item : key == u"executed" ? place.items() : place.entries()) {
            const QString &name = item.path.last();
            if (key == u"tasks" && subject.job)
                isKnown(name, item, subject.job->taskKeys(), unknownTask);
            else if (key == u"executed" && subject.job && !item.value.isObject())
                isKnown(plainText(item.value), item, subject.job->taskKeys(), unknownTask);
            else if (key == u"parameters" && !subject.isInChild)
                isKnown(name, item, subject.job->parameterNames(), Tr::tr("The job has no parameter '%1'."));
            else if (key == u"queries" && !subject.isInChild)
                isKnown(name, item, m_queries, Tr::tr("The scenario has no query '%1'."));
            else if (key == u"tables" && name.count(u'.') < 2)
                faults.append({Tr::tr("Name the table '%1' as catalog.schema.table.").arg(name), item.path});
        }
    }

    /// Returns whether `name` is in `known`. If not, adds the message `fault`, which has a %1 for the name.
    bool isKnown(const QString &name, const TemplatePlace &place, const QStringList &known, const QString &fault)
    {
        if (!known.contains(name))
            faults.append({fault.arg(name) + suggestion(name, known), place.path});
        return known.contains(name);
    }

    QStringList m_queries;
};

} // namespace

QList<JobFault> checkExpect(const QJsonObject &expect, const Bundle &bundle, const Job &job, const QStringList &queries)
{
    if (const QList<JobFault> faults = templateFaults(expect); !faults.isEmpty())
        return faults;
    ExpectChecker checker(queries);
    walkTemplate({expect}, bundle, job, [&](const ExpectedField &expected) { return checker.check(expected); });
    return checker.faults;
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
