#include "ui/inspector/fields.h"

namespace flowbench::ui {
namespace {

/// A table's name has dots of its own.
JsonPath recordPath(const QString &text)
{
    const QStringList steps = text.split(u'.', Qt::SkipEmptyParts);
    if (steps.value(0) != u"tables" || steps.size() < 2)
        return steps;
    return JsonPath{steps.first(), steps.mid(1, 3).join(u'.')} + steps.mid(4);
}

} // namespace

Form expectForm(const JobPlan &plan)
{
    if (plan.job.settings().isEmpty())
        return {};
    const Fields make(plan);
    const JsonPath expect = plan.inStep({u"expect"_s});
    const Field result = make.optional(expect + JsonPath{u"result"_s}, Tr::tr("Result of the run"), u"SUCCESS"_s);
    Form expectations = make.tree(expect, Tr::tr("Add a path, such as tasks.KEY.state"), recordPath);
    expectations.removeIf([&](const Field &field) { return field.id == result.id; });
    expectations.last().hint =
        Tr::tr("Also tables.NAME.count and queries.NAME. A value may be a list, or use $contains, $regex, "
               "$count, $between or $unordered, as in {$count: \">=1\"}.");
    Form form;
    addGroup(form, u"expect"_s, Tr::tr("The run passes when"), Form{result} + expectations);
    addGroup(form, u"queries"_s, Tr::tr("Queries after the run"),
             make.map(plan.inStep({u"queries"_s}), Tr::tr("Add a query by name"), Fields::Reads::Sql));
    return form;
}

} // namespace flowbench::ui
