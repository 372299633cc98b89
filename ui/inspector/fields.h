#pragma once

#include "ui/inspector/form.h"

namespace flowbench::ui {

/// Makes the fields that edit places in a scenario. A field's id is its place, joined by dots.
class Fields {
public:
    enum class Reads {
        Text,  ///< As it is typed.
        Value, ///< With parseTyped().
        Sql,   ///< As text of several lines.
    };

    explicit Fields(const JobPlan &plan) : m_plan(plan) {}

    /// Typing `unchanged` takes the value out of the scenario.
    [[nodiscard]] Field edit(const JsonPath &path, const QString &label, Reads reads,
                             const std::optional<QString> &unchanged) const;
    /// Left empty, it sets nothing.
    [[nodiscard]] Field optional(const JsonPath &path, const QString &label, const QString &placeholder,
                                 Reads reads = Reads::Value) const;
    /// The first option sets nothing.
    [[nodiscard]] Field choice(const JsonPath &path, const QString &label, const QList<Field::Option> &options) const;
    /// `unset` is the label of the option that sets nothing.
    [[nodiscard]] Field flag(const JsonPath &path, const QString &label, const QString &unset) const;
    [[nodiscard]] Form grid(const JsonPath &path) const;
    /// An editor for each item, and a field that adds one. `label` has a %1 for the position.
    [[nodiscard]] Form list(const JsonPath &path, const QString &label, const QString &prompt,
                            Reads reads = Reads::Text) const;
    /// An editor for each entry, and a field that adds one by name.
    [[nodiscard]] Form map(const JsonPath &path, const QString &prompt, Reads reads) const;
    /// An editor for each innermost value, and a field that adds one by its dotted path.
    [[nodiscard]] Form tree(const JsonPath &path, const QString &prompt,
                            const std::function<JsonPath(const QString &)> &split) const;
    /// Adds an entry by name, unless the map has it.
    [[nodiscard]] Field adder(const JsonPath &path, const QString &prompt, const yaml::Node &start) const;
    /// Renames, or removes, the entry of a map at a position.
    [[nodiscard]] Field entryName(const JsonPath &path, qsizetype position, const QString &label) const;
    /// The problems of a place itself, without those below it.
    [[nodiscard]] Diagnostics ownProblems(const JsonPath &path) const;

private:
    [[nodiscard]] Field at(const JsonPath &path, Field::Kind kind, const QString &label) const;

    const JobPlan &m_plan;
};

/// Turns its reset button into one that removes it.
[[nodiscard]] Field removable(Field field, const JsonPath &path);
/// Says what a value that the scenario sets takes the place of.
[[nodiscard]] QString overrideHint(const QString &bundleValue);
/// Adds the fields under a heading, or nothing when there are none.
void addGroup(Form &form, const QString &id, const QString &heading, const Form &fields);
/// It starts open when the scenario sets something in it.
[[nodiscard]] Field section(const QString &id, const QString &heading, const Form &fields);
[[nodiscard]] bool showsError(const Field &field);

} // namespace flowbench::ui
