#pragma once

#include "ui/documents/job_plan.h"

namespace flowbench::ui {

/// One entry of an inspector form, described without widgets.
struct Field {
    enum class Kind {
        Title,   ///< What the form is about; the value is the name of an icon.
        Heading, ///< Starts a group.
        Fact,    ///< Cannot be edited.
        Text,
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
    SourceLocation origin;
    Diagnostics problems;
    std::function<void(Scenario &, const QString &)> set; ///< Without it the editor is disabled.
    std::function<void(Scenario &)> reset;                ///< Present when the scenario changes the value.
    std::function<void(Scenario &)> remove;               ///< Present for an item of a list.
};

using Form = QList<Field>;

[[nodiscard]] Form taskForm(const JobPlan &plan, const Task &task);
[[nodiscard]] Form jobForm(const JobPlan &plan);

/// Both forms show job parameters. `note` goes first in the hint.
[[nodiscard]] Field jobParameterField(const JobPlan &plan, qsizetype position, const QString &note = {});
/// Says what a value that the scenario sets takes the place of.
[[nodiscard]] QString overrideHint(const QString &bundleValue);
/// Adds the fields under a heading, or nothing when there are none.
void addGroup(Form &form, const QString &id, const QString &heading, const Form &fields);

} // namespace flowbench::ui
