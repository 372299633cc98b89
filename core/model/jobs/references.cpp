#include "core/model/jobs/references.h"

#include "core/common/base/nearest.h"

#include <QRegularExpression>

namespace flowbench {
namespace {

/// Returns every valid form of a reference, split into steps. `*` stands for any name.
const QList<QStringList> &knownForms()
{
    static const QList<QStringList> forms = [] {
        QStringList all = u"job.id job.name job.run_id job.repair_count job.parameters.* job.trigger.type "
                          "job.trigger.file_arrival.location job.trigger.model.updates "
                          "job.trigger.table_update.updated_tables job.trigger.table_update.version "
                          "job.trigger.table_update.*.version job.trigger.table_update.commit_timestamp.iso_datetime "
                          "job.trigger.table_update.*.commit_timestamp.iso_datetime "
                          "task.name task.run_id task.notebook_path task.execution_count "
                          "tasks.*.run_id tasks.*.execution_count tasks.*.notebook_path tasks.*.result_state "
                          "tasks.*.error_code tasks.*.values.* tasks.*.output.rows tasks.*.output.first_row "
                          "tasks.*.output.first_row.* tasks.*.output.alert_state tasks.*.output.catalog_name "
                          "tasks.*.output.schema_name tasks.*.output.response workspace.id workspace.url input input.* "
                          "job_id run_id parent_run_id task_key task_retry_count start_date start_time"_s.split(u' ');
        for (const QString &part :
             u"iso_date iso_datetime iso_weekday is_weekday year month day timestamp_ms"_s.split(u' '))
            all << u"job.start_time."_s + part << u"job.trigger.time."_s + part << u"backfill."_s + part;
        for (const QString &part : {u"hour"_s, u"minute"_s, u"second"_s})
            all << u"job.start_time."_s + part << u"job.trigger.time."_s + part;
        QList<QStringList> split;
        for (const QString &form : all)
            split.append(form.split(u'.'));
        return split;
    }();
    return forms;
}

bool isNamespace(const QString &name)
{
    return std::any_of(knownForms().begin(), knownForms().end(),
                       [&](const QStringList &form) { return form.first() == name; });
}

} // namespace

QString Reference::name(qsizetype from) const
{
    static const QRegularExpression plain(uR"(^\w+$)"_s);
    QStringList steps;
    for (const QString &step : path.mid(from))
        steps.append(step.contains(plain) ? step : u'`' + step + u'`');
    return steps.join(u'.');
}

QList<Reference> findReferences(const QString &text)
{
    static const QString step = uR"((?:(\w++)|`([^`{}]++)`|\[([^\]{}]++)\]))"_s;
    static const QRegularExpression stepPattern(step);
    static const QRegularExpression pattern(uR"(\{\{\s*+(\w++(?:\.%1)*+)\s*+\}\})"_s.arg(step));
    QList<Reference> references;
    if (!text.contains(u"{{"))
        return references;
    for (const QRegularExpressionMatch &match : pattern.globalMatch(text)) {
        Reference reference{{}, match.capturedStart(), match.capturedLength()};
        for (const QRegularExpressionMatch &found : stepPattern.globalMatch(match.captured(1)))
            reference.path.append(found.captured(found.lastCapturedIndex()));
        if (isNamespace(reference.path.first()))
            references.append(reference);
    }
    return references;
}

QString substitute(const QString &text, const std::function<std::optional<QString>(const Reference &)> &valueOf)
{
    QString result;
    qsizetype copied = 0;
    for (const Reference &reference : findReferences(text)) {
        if (const std::optional<QString> value = valueOf(reference)) {
            result += text.sliced(copied, reference.start - copied) + *value;
            copied = reference.start + reference.length;
        }
    }
    return result + text.sliced(copied);
}

std::optional<QString> referenceFault(const Reference &reference)
{
    const QStringList &path = reference.path;
    if (path.first() == u"input" && path.size() > 2)
        return Tr::tr("Input reference can only access top-level keys.");

    const auto fits = [&](const QStringList &form) {
        return std::ranges::equal(
            form, path, [](const QString &step, const QString &name) { return step == name || step == u"*"; });
    };
    if (std::ranges::any_of(knownForms(), fits))
        return std::nullopt;

    QList<QStringList> forms = knownForms();
    const auto namesAt = [&](qsizetype index) {
        QStringList names;
        for (const QStringList &form : forms)
            names.append(form.value(index));
        names.removeIf([](const QString &name) { return name.isEmpty() || name == u"*"; });
        names.removeDuplicates();
        return names;
    };
    for (qsizetype index = 0; index < path.size(); ++index) {
        const QStringList choices = namesAt(index);
        forms.removeIf([&](const QStringList &form) {
            return form.size() <= index || (form[index] != u"*" && form[index] != path[index]);
        });
        if (forms.isEmpty())
            return Tr::tr("'%1' is unknown.").arg(path[index]) + suggestion(path[index], choices);
    }
    return Tr::tr("A name must follow '%1'.").arg(path.last()) + suggestion({}, namesAt(path.size()));
}

QJsonObject mapReferringTexts(const Task &task, const TextMapper &mapper)
{
    QJsonObject settings = task.settings;
    if (task.type.isEmpty())
        return settings;
    const auto mapOwnText = [&](const QString &text, const JsonPath &path) -> QJsonValue {
        if (!text.contains(u"{{") || (task.isLoop() && path.value(0) == u"task"))
            return text;
        return mapper(text, JsonPath{task.kindKey()} + path);
    };
    const QJsonValue kind = task.kindSettings();
    if (const QJsonValue mapped = mapTexts(kind, mapOwnText); mapped != kind)
        settings.insert(task.kindKey(), mapped);
    return settings;
}

QList<ReferenceUse> referenceUses(const Job &job)
{
    QList<ReferenceUse> uses;
    const QList<JobParameter> parameters = job.parameters();
    for (qsizetype index = 0; index < parameters.size(); ++index) {
        for (const Reference &reference : findReferences(parameters[index].defaultValue))
            uses.append({reference, {u"parameters"_s, QString::number(index), u"default"_s}});
    }
    const auto collect = [&](const Task &task, const Task *loop) {
        std::ignore = mapReferringTexts(task, [&](const QString &text, const JsonPath &path) {
            for (const Reference &reference : findReferences(text))
                uses.append({reference, task.path + path, &task, loop});
            return text;
        });
    };
    for (const Task &task : job.tasks()) {
        collect(task, nullptr);
        if (task.body)
            collect(*task.body, &task);
    }
    return uses;
}

} // namespace flowbench
