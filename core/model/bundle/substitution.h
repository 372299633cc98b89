#pragma once

#include "core/common/base/yaml.h"

#include <functional>
#include <optional>

namespace flowbench {

/// A `${a.b[0].c}` in a bundle's text.
struct Substitution {
    QString text;     ///< As written, braces included.
    QStringList path; ///< A list index is a separate step, in brackets.
    qsizetype start = 0;
};

[[nodiscard]] QList<Substitution> findSubstitutions(const QString &text);
[[nodiscard]] bool isWholeSubstitution(const QString &text);

/// Replaces the substitutions in `text` in a single pass. One for which `valueOf` returns nullopt stays as written.
[[nodiscard]] QString applySubstitutions(const QString &text,
                                         const std::function<std::optional<QString>(const Substitution &)> &valueOf);

/// Returns the child of `from` that one step of a substitution's path names, or a missing node.
[[nodiscard]] yaml::Node followStep(const yaml::Node &from, const QString &step);

} // namespace flowbench
