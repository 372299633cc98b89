#pragma once

#include "ui/inspector/form.h"

namespace flowbench::ui {

/// Makes the form fields that edit values in a scenario. A field's id is the value's path, joined by dots.
class Fields {
public:
    enum class InputMode {
        Text,  ///< The text is stored as it is typed.
        Value, ///< The text is parsed with parseTyped().
        Sql,   ///< Like `Text`, in an editor of several lines.
    };

    explicit Fields(const JobPlan &plan) : m_plan(plan) {}

    /// Makes an editor for the value at `path`. Typing the text `unchanged` removes the value from the scenario.
    [[nodiscard]] Field edit(const JsonPath &path, const QString &label, InputMode reads,
                             const std::optional<QString> &unchanged) const;
    /// Makes an editor that removes the value from the scenario when it is empty.
    [[nodiscard]] Field optional(const JsonPath &path, const QString &label, const QString &placeholder,
                                 InputMode reads = InputMode::Value) const;
    /// Choosing the first option removes the value from the scenario, unless the folder has a default for it.
    [[nodiscard]] Field choice(const JsonPath &path, const QString &label, const QList<Field::Option> &options) const;
    /// Makes a choice of Yes, No and not set. `unset` is the label of the last of these.
    [[nodiscard]] Field flag(const JsonPath &path, const QString &label, const QString &unset) const;
    [[nodiscard]] Form grid(const JsonPath &path) const;
    /// Makes an editor for each item, and a field that adds one. `label` has a %1 for the position.
    [[nodiscard]] Form list(const JsonPath &path, const QString &label, const QString &prompt,
                            InputMode reads = InputMode::Text) const;
    /// Makes an editor for each entry, and a field that adds one by name.
    [[nodiscard]] Form map(const JsonPath &path, const QString &prompt, InputMode reads) const;
    /// Makes an editor for each leaf value, and a field that adds one by its dotted path.
    [[nodiscard]] Form tree(const JsonPath &path, const QString &prompt,
                            const std::function<JsonPath(const QString &)> &split) const;
    /// Makes a field that adds an entry with the typed name and the value `start`, unless the map has that name.
    [[nodiscard]] Field adder(const JsonPath &path, const QString &prompt, const yaml::Node &start) const;
    /// Makes a field that renames or removes the entry at `position` in the map at `path`.
    [[nodiscard]] Field entryName(const JsonPath &path, qsizetype position, const QString &label) const;
    /// Returns the problems at exactly `path`, without those below it.
    [[nodiscard]] Diagnostics ownProblems(const JsonPath &path) const;

private:
    [[nodiscard]] Field at(const JsonPath &path, Field::Kind kind, const QString &label) const;

    const JobPlan &m_plan;
};

/// Returns `field` with a button that removes the value at `path`, in place of its reset button.
[[nodiscard]] Field removable(Field field, const JsonPath &path);
/// Returns the hint that names the bundle's value which the scenario overrides.
[[nodiscard]] QString overrideHint(const QString &bundleValue);
/// Adds the fields under a heading, or nothing when there are none.
void addGroup(Form &form, const QString &id, const QString &heading, const Form &fields);
/// Makes a collapsible section. It starts open if the scenario sets one of its fields, or one has a problem.
[[nodiscard]] Field section(const QString &id, const QString &heading, const Form &fields);
[[nodiscard]] bool showsError(const Field &field);

} // namespace flowbench::ui
