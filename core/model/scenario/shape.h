#pragma once

#include "core/common/base/yaml.h"
#include "core/model/jobs/validation.h"

namespace flowbench {

/// The form that a YAML value must have, as a check and as the JSON Schema that says the same to an editor.
struct Shape {
    std::function<void(const yaml::Node &value, const JsonPath &path, QList<JobFault> &faults)> check;
    QJsonObject schema;

    /// Returns a copy with `keywords` added to its schema.
    [[nodiscard]] Shape with(const QJsonObject &keywords) const;
};

namespace shapes {

using Fields = QMap<QString, Shape>;

/// A shape for the values that satisfy `holds`. `form` completes the error "The key must be ...".
[[nodiscard]] Shape where(const std::function<bool(const yaml::Node &)> &holds, const QString &form,
                          const QJsonObject &schema);
[[nodiscard]] Shape anything();
[[nodiscard]] Shape text();
/// One string, or a list of strings.
[[nodiscard]] Shape texts();
[[nodiscard]] Shape boolean();
/// An integer of at least `lowest`, or the literal `word`.
[[nodiscard]] Shape integer(int lowest, const QString &word = {});
[[nodiscard]] Shape duration();
[[nodiscard]] Shape choice(const QStringList &choices);
// For these three, a key with nothing after it counts as empty.
[[nodiscard]] Shape listOf(const Shape &item);
[[nodiscard]] Shape mapOf(const Shape &entry);
[[nodiscard]] Shape record(const Fields &fields);
/// Checks a value against `first` if it is of `kind`, and against `second` otherwise.
[[nodiscard]] Shape either(const Shape &first, const Shape &second, yaml::Node::Kind kind = yaml::Node::Kind::Scalar);

} // namespace shapes
} // namespace flowbench
