#pragma once

#include "core/common/base/yaml.h"

#include <functional>
#include <optional>

namespace flowbench {

/// A `${a.b[0].c}` in a bundle's text.
struct Substitution {
    QString text;     ///< As written, braces included.
    QStringList path; ///< A list position is a step of its own, in brackets.
    qsizetype start = 0;
};

[[nodiscard]] QList<Substitution> findSubstitutions(const QString &text);
[[nodiscard]] bool isWholeSubstitution(const QString &text);

/// One pass over `text`. A substitution for which `valueOf` gives nothing stays.
[[nodiscard]] QString applySubstitutions(const QString &text,
                                         const std::function<std::optional<QString>(const Substitution &)> &valueOf);

/// The value that one step of a substitution's path leads to; missing when there is none.
[[nodiscard]] yaml::Node followStep(const yaml::Node &from, const QString &step);

} // namespace flowbench
