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
        Fact,    ///< Cannot be edited.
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
    JsonPath place;                                       ///< Of an expectation, in the scenario.
    Look verdict;                                         ///< Whether that holds.
    std::function<void(Scenario &, const QString &)> set; ///< Without it the editor is disabled.
    std::function<void(Scenario &)> reset;                ///< Present when the scenario changes the value.
    std::function<void(Scenario &)> remove;               ///< Present for an item of a list.
};

using Form = QList<Field>;

/// `received` is what the task got in the run that is shown, if it has run.
[[nodiscard]] Form taskForm(const JobPlan &plan, const Task &task, const QJsonValue &received);
[[nodiscard]] Form jobForm(const JobPlan &plan);
[[nodiscard]] Form dataForm(const JobPlan &plan);
[[nodiscard]] Form expectForm(const JobPlan &plan);
/// Says of each expectation whether it holds of the record, which may still be running. `judged` is the scenario that
/// ran. `isOver` is false while more of the record may still be fetched.
void addVerdicts(Form &form, const JobPlan &plan, const RunRecord &record, const Scenario &judged, bool isOver);

/// Parts of the job's and a task's form: the settings that are seldom changed.
[[nodiscard]] Form jobSections(const JobPlan &plan);
[[nodiscard]] Form parameterForm(const JobPlan &plan, const Task &task);
/// With a task, the hint also names that task's own values which it beats.
[[nodiscard]] Form jobParameterFields(const JobPlan &plan, const QString &taskKey = {});

} // namespace flowbench::ui
