#include "core/model/scenario/template_walk.h"

#include "core/model/scenario/matcher.h"

#include <QRegularExpression>

namespace flowbench {
namespace {

void walkObject(const TemplatePlace &object, RecordPart part, const TemplateSubject &subject, const Bundle &bundle,
                const std::function<bool(const ExpectedField &)> &visit)
{
    using enum RecordField::Inner::Form;
    for (const TemplatePlace &place : object.entries()) {
        const RecordField *field = recordField(part, place.path.last());
        if (!visit({place, part, field, subject}) || !field || !field->inner)
            continue;
        const auto [form, innerPart] = *field->inner;
        const Task *task = subject.task;
        std::optional<Job> childJob;
        for (const TemplatePlace &inner : form == One ? QList{place} : form == List ? place.items() : place.entries()) {
            TemplateSubject about = subject;
            if (innerPart == RecordPart::Run) {
                const QString key = task ? resourceKeyOf(task->kindSettings().value(u"job_id")) : QString();
                about = {.job = bundle.jobKeys().contains(key) ? &childJob.emplace(bundle.jobSettings(key)) : nullptr,
                         .isInChild = true};
            } else if (innerPart == RecordPart::Task && form == List) {
                about = {subject.job, task ? task->body.get() : nullptr, task, true, subject.isInChild};
            } else if (innerPart == RecordPart::Task) {
                about.task = subject.job ? subject.job->taskForKey(inner.path.last()) : nullptr;
            }
            walkObject(inner, innerPart, about, bundle, visit);
        }
    }
}

} // namespace

TemplatePlace TemplatePlace::below(const QString &key) const
{
    const QJsonValue inner = valueAt(value, {key});
    return {inner, path + JsonPath{key}, isChecked && !isForLaterVersion(value) && !isForLaterVersion(inner)};
}

QList<TemplatePlace> TemplatePlace::views(bool isMap) const
{
    if (!value.isObject())
        return value.isArray() && !isMap ? QList{*this} : QList<TemplatePlace>();
    QList<TemplatePlace> all = QList{*this} + below(u"$value"_s).views(isMap);
    const TemplatePlace part = below(u"$contains"_s);
    if (isMap && part.value.isObject())
        all += part.views();
    else if (isMap && !part.value.isUndefined())
        all.append({QJsonObject{{plainText(part.value), QJsonObject()}}, part.path, part.isChecked});
    return all;
}

QList<TemplatePlace> TemplatePlace::entries() const
{
    QList<TemplatePlace> all;
    for (const TemplatePlace &view : views()) {
        for (const QString &key : view.value.toObject().keys()) {
            if (!isOperator(key))
                all.append(view.below(key));
        }
    }
    return all;
}

QList<TemplatePlace> TemplatePlace::items() const
{
    QList<TemplatePlace> all;
    for (const TemplatePlace &view : views(false)) {
        const bool isList = view.value.isArray();
        for (const TemplatePlace &list :
             isList ? QList{view} : QList{view.below(u"$unordered"_s), view.below(u"$includes"_s)}) {
            for (qsizetype index = 0; index < list.value.toArray().size(); ++index)
                all.append(list.below(QString::number(index)));
        }
        if (view.value.toObject().contains(u"$contains"))
            all.append(view.below(u"$contains"_s));
    }
    return all;
}

void walkTemplate(const TemplatePlace &run, const Bundle &bundle, const Job &job,
                  const std::function<bool(const ExpectedField &)> &visit)
{
    walkObject(run, RecordPart::Run, {&job}, bundle, visit);
}

QString resourceKeyOf(const QJsonValue &id)
{
    static const QRegularExpression reference(uR"(\A\$\{resources\.\w+\.([^.]+)\.id\}\z)"_s);
    return reference.match(id.toString()).captured(1);
}

} // namespace flowbench
