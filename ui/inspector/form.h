#pragma once

#include "ui/common/wording.h"
#include "ui/state/job_plan.h"

namespace flowbench::ui {

/// One entry of an inspector form, described without widgets.
struct Field {
    enum class Kind {
        Title,   ///< What the form is about; the value is the name of an icon.
        Heading, ///< Starts a group.
        Section, ///< Folds its `children` away. It starts open when its value is "true".
        Fact,    ///< Read-only text.
        Text,
        Name,   ///< Text that is passed to `set` only once the typing ends.
        Lines,  ///< Text of several lines.
        Grid,   ///< Its value is a YAML list of rows.
        Switch, ///< Its value is "true" or "false".
        Choice,
        Adder, ///< Passes what was typed to `set` on Enter.
    };
    struct Option {
        QString value;
        QString label;
    };

    Kind kind = Kind::Fact;
    QString id; ///< Unique in its form, and the object name of its editor.
    QString label;
    QString value;
    QString placeholder;
    QString hint;    ///< Why this value wins, or what it overrides.
    QString example; ///< Offered while the value is empty.
    QList<Option> options;
    QList<Field> children;
    SourceLocation origin;
    Diagnostics problems;
    JsonPath place;                                       ///< For an expectation, its path in the scenario.
    Appearance verdict;                                   ///< Whether the expectation holds.
    std::function<void(Scenario &, const QString &)> set; ///< Without it the editor is disabled.
    std::function<void(Scenario &)> reset;                ///< Set if the scenario changes the value.
    std::function<void(Scenario &)> remove;               ///< Set for an item that can be removed.
};

using Form = QList<Field>;

/// `received` holds the parameters that the task got in the shown run, if it has run.
[[nodiscard]] Form taskForm(const JobPlan &plan, const Task &task, const QJsonValue &received);
[[nodiscard]] Form jobForm(const JobPlan &plan);
[[nodiscard]] Form dataForm(const JobPlan &plan);
[[nodiscard]] Form expectForm(const JobPlan &plan);
/// Marks each expectation in `form` with whether it holds for `record`, which may still be running. `judged` is the
/// scenario that ran. `isOver` is false while more of the record may still be fetched.
void addVerdicts(Form &form, const JobPlan &plan, const RunRecord &record, const Scenario &judged, bool isOver);

/// These functions build parts of the job's and a task's form. jobSections() has the seldom changed settings.
[[nodiscard]] Form jobSections(const JobPlan &plan);
[[nodiscard]] Form parameterForm(const JobPlan &plan, const Task &task);
/// With `taskKey`, each hint also names the task's own values that the job parameter overrides.
[[nodiscard]] Form jobParameterFields(const JobPlan &plan, const QString &taskKey = {});

} // namespace flowbench::ui
