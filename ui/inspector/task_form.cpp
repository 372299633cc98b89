#include "core/jobs/parameters.h"
#include "ui/common/wording.h"
#include "ui/documents/scenario_edits.h"
#include "ui/inspector/form.h"

#include <QFileInfo>

namespace flowbench::ui {
namespace {

/// Builds the fields for a task or for a loop's body.
class TaskFields {
public:
    TaskFields(const JobPlan &plan, const Task &task)
        : m_plan(plan), m_task(task), m_kind(task.kindSettings()), m_shape(parameterFields(task.type))
    {
    }

    [[nodiscard]] Field title() const
    {
        const Look type = taskTypeLook(m_task.type);
        return {.kind = Field::Kind::Title,
                .id = u"title."_s + m_task.key,
                .label = m_task.key,
                .value = type.icon,
                .hint = dotted({type.word, subject()}),
                .origin = m_plan.locate(m_task.path)};
    }

    [[nodiscard]] Field enabled() const
    {
        const bool isOn = !m_task.disabled && !m_plan.scenario.disable.contains(m_task.key);
        Field field{.kind = Field::Kind::Switch,
                    .id = u"enabled"_s,
                    .label = Tr::tr("Enabled"),
                    .value = plainText(isOn),
                    .hint = isOn ? m_plan.forecasts.value(m_task.key).reason : QString(),
                    .problems = m_plan.problemsAt({u"disable"_s, m_task.key})};
        if (m_task.disabled) {
            field.hint = Tr::tr("The bundle disables this task.");
            return field;
        }
        field.set = [key = m_task.key](Scenario &scenario, const QString &value) {
            setTaskEnabled(scenario, key, value == u"true");
        };
        return field;
    }

    [[nodiscard]] Field condition() const
    {
        static const TextMap signs{{u"EQUAL_TO"_s, u"=="_s},    {u"NOT_EQUAL"_s, u"!="_s},
                                   {u"GREATER_THAN"_s, u">"_s}, {u"GREATER_THAN_OR_EQUAL"_s, u">="_s},
                                   {u"LESS_THAN"_s, u"<"_s},    {u"LESS_THAN_OR_EQUAL"_s, u"<="_s}};
        const QString op = m_kind[u"op"].toString();
        return {.id = u"condition"_s,
                .label = Tr::tr("Condition"),
                .value =
                    u"%1 %2 %3"_s.arg(plainText(m_kind[u"left"]), signs.value(op, op), plainText(m_kind[u"right"])),
                .origin = placeOf({u"left"_s})};
    }

    [[nodiscard]] Field outcome() const
    {
        const QMap<QString, bool> &forced = m_plan.scenario.forceConditions;
        return {.kind = Field::Kind::Choice,
                .id = u"outcome"_s,
                .label = Tr::tr("Outcome"),
                .value = forced.contains(m_task.key) ? plainText(forced.value(m_task.key)) : u"auto"_s,
                .options = {{u"auto"_s, Tr::tr("Auto")}, {u"true"_s, Tr::tr("True")}, {u"false"_s, Tr::tr("False")}},
                .problems = m_plan.problemsAt({u"force_conditions"_s, m_task.key}),
                .set = [key = m_task.key](Scenario &scenario, const QString &value) {
                    forceOutcome(scenario, key, value == u"auto" ? std::nullopt : std::optional(value == u"true"));
                }};
    }

    [[nodiscard]] Field inputs() const
    {
        const QString key = m_task.key;
        const QString written = plainText(m_kind[u"inputs"]);
        Field field{.kind = Field::Kind::Text,
                    .id = u"inputs"_s,
                    .label = Tr::tr("Inputs"),
                    .value = m_plan.scenario.forEachInputs.value(key, written),
                    .hint = Tr::tr("A JSON list; %1 at a time.").arg(m_kind[u"concurrency"].toInt(1)),
                    .origin = placeOf({u"inputs"_s}),
                    .problems = m_plan.problemsAt({u"for_each_inputs"_s, key})};
        field.set = [key, written](Scenario &scenario, const QString &value) {
            if (value == written)
                scenario.forEachInputs.remove(key);
            else
                scenario.forEachInputs.insert(key, value);
        };
        if (m_plan.scenario.forEachInputs.contains(key)) {
            field.hint += u' ' + overrideHint(written);
            field.reset = [key](Scenario &scenario) { scenario.forEachInputs.remove(key); };
        }
        return field;
    }

    void addParameters(Form &form) const
    {
        const QJsonValue own = ownParameters(m_task.type, m_kind);
        if (own.isUndefined())
            return;
        const TaskParams given = m_plan.scenario.taskParams.value(m_task.key);
        const auto *list = m_shape.positional.isEmpty() ? nullptr : std::get_if<QStringList>(&given);
        const bool givenByName = !m_shape.named.isEmpty() && !namedTaskParams(m_plan.scenario, m_task.key).isEmpty();
        const bool positional = list || (own.isArray() && !givenByName);

        Field heading{Field::Kind::Heading, id(u"heading"_s), positional ? Tr::tr("Arguments") : Tr::tr("Parameters")};
        for (const CopyProblem &problem : m_plan.copy.problems) {
            if (problem.field == JsonPath{u"task_params"_s, m_task.key})
                heading.problems.append(problem.diagnostic);
        }
        if (m_plan.scenario.taskParams.contains(m_task.key) && (positional || !heading.problems.isEmpty()))
            heading.reset = [key = m_task.key](Scenario &scenario) { scenario.taskParams.remove(key); };
        form.append(heading);
        form.append(positional ? arguments(list ? *list : toTextList(own), toTextList(own)) : named(toTextMap(own)));
    }

    [[nodiscard]] Form rules() const
    {
        Form facts;
        const auto add = [&](const QString &key, const QString &label, const QString &value) {
            facts.append(
                {.id = key, .label = label, .value = value, .origin = m_plan.locate(m_task.path + JsonPath{key})});
        };
        QStringList upstream;
        for (const Dependency &dependency : m_task.dependsOn) {
            upstream.append(dependency.outcome ? u"%1 (%2)"_s.arg(dependency.taskKey, plainText(*dependency.outcome))
                                               : dependency.taskKey);
        }
        if (!upstream.isEmpty())
            add(u"depends_on"_s, Tr::tr("Runs %1").arg(runIfPhrase(m_task.runIf)), upstream.join(u", "));
        if (const int retries = m_task.settings[u"max_retries"].toInt(); retries != 0)
            add(u"max_retries"_s, Tr::tr("Retries"), retries < 0 ? Tr::tr("Without end") : QString::number(retries));
        if (const qint64 seconds = m_task.settings[u"timeout_seconds"].toInteger(); seconds > 0)
            add(u"timeout_seconds"_s, Tr::tr("Timeout"), durationText(seconds * 1000));
        return facts;
    }

private:
    [[nodiscard]] QString id(const QString &name) const { return u"task_params.%1.%2"_s.arg(m_task.key, name); }

    [[nodiscard]] SourceLocation placeOf(const JsonPath &belowKind) const
    {
        return m_plan.locate(m_task.path + JsonPath{m_task.kindKey()} + belowKind);
    }

    /// What the task runs.
    [[nodiscard]] QString subject() const
    {
        const QString file = QFileInfo(m_task.codePath()).fileName();
        return dotted({file == m_task.key ? QString() : file, m_kind[u"package_name"].toString(),
                       m_kind[u"entry_point"].toString()});
    }

    [[nodiscard]] Field ownParameter(const QString &name, const std::optional<QString> &written) const
    {
        const TextMap given = namedTaskParams(m_plan.scenario, m_task.key);
        Field field{.kind = Field::Kind::Text,
                    .id = id(u"named."_s + name),
                    .label = name,
                    .value = given.value(name, written.value_or(QString())),
                    .origin = written ? placeOf({m_shape.named, name}) : SourceLocation(),
                    .problems = m_plan.problemsAt({u"task_params"_s, m_task.key, name})};
        field.set = [key = m_task.key, name, written](Scenario &scenario, const QString &value) {
            setTaskParam(scenario, key, name, value == written ? std::nullopt : std::optional(value));
        };
        if (given.contains(name)) {
            field.hint = written ? overrideHint(*written) : Tr::tr("Added by this scenario.");
            field.reset = [key = m_task.key, name](Scenario &scenario) { setTaskParam(scenario, key, name, {}); };
        }
        return field;
    }

    [[nodiscard]] Form named(const TextMap &written) const
    {
        const QStringList ofJob = m_plan.job.parameterNames();
        const TextMap given = namedTaskParams(m_plan.scenario, m_task.key);
        TextMap all = written;
        all.insert(given);
        Form fields;
        for (const QString &name : all.keys()) {
            if (!ofJob.contains(name) || given.contains(name))
                fields.append(ownParameter(name, written.contains(name) ? std::optional(written[name]) : std::nullopt));
        }
        for (qsizetype i = 0; i < ofJob.size(); ++i) {
            const QString note = all.contains(ofJob[i])
                                     ? Tr::tr("Job parameter; wins over the task's “%1”.").arg(oneLine(all[ofJob[i]]))
                                     : Tr::tr("Job parameter.");
            fields.append(jobParameterField(m_plan, i, note));
        }
        fields.append({.kind = Field::Kind::Adder,
                       .id = id(u"add"_s),
                       .placeholder = Tr::tr("Add a parameter by name"),
                       .set = [key = m_task.key, all](Scenario &scenario, const QString &text) {
                           if (const QString name = text.trimmed(); !name.isEmpty() && !all.contains(name))
                               setTaskParam(scenario, key, name, QString());
                       }});
        return fields;
    }

    [[nodiscard]] Form arguments(const QStringList &current, const QStringList &written) const
    {
        const auto store = [key = m_task.key, written](Scenario &scenario, const QStringList &list) {
            if (list == written)
                scenario.taskParams.remove(key);
            else
                scenario.taskParams.insert(key, list);
        };
        Form fields;
        for (qsizetype i = 0; i < current.size(); ++i) {
            const QString position = QString::number(i);
            const auto spliced = [current, i](const QStringList &middle) {
                return current.first(i) + middle + current.sliced(i + 1);
            };
            fields.append(
                {.kind = Field::Kind::Text,
                 .id = id(position),
                 .label = Tr::tr("Argument %1").arg(i + 1),
                 .value = current[i],
                 .hint = i < written.size() && current[i] != written[i] ? overrideHint(written[i]) : QString(),
                 .origin = i < written.size() ? placeOf({m_shape.positional, position}) : SourceLocation(),
                 .problems = m_plan.problemsAt({u"task_params"_s, m_task.key, position}),
                 .set = [=](Scenario &scenario, const QString &value) { store(scenario, spliced({value})); },
                 .remove = [=](Scenario &scenario) { store(scenario, spliced({})); }});
        }
        fields.append(
            {.kind = Field::Kind::Adder,
             .id = id(u"add"_s),
             .placeholder = Tr::tr("Add an argument"),
             .set = [=](Scenario &scenario, const QString &text) { store(scenario, current + QStringList{text}); }});
        return fields;
    }

    const JobPlan &m_plan;
    const Task &m_task;
    const QJsonObject m_kind;
    const ParameterFields m_shape;
};

} // namespace

Form taskForm(const JobPlan &plan, const Task &task)
{
    const TaskFields fields(plan, task);
    Form form{fields.title(), fields.enabled()};
    if (task.isCondition())
        form << fields.outcome() << fields.condition();
    if (task.isLoop())
        form << fields.inputs();
    fields.addParameters(form);
    if (task.body) {
        const TaskFields body(plan, *task.body);
        addGroup(form, u"body"_s, Tr::tr("Loop body"), {body.title()});
        body.addParameters(form);
    }
    addGroup(form, u"rules"_s, Tr::tr("Run rules"), fields.rules());
    return form;
}

} // namespace flowbench::ui
