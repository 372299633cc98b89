#pragma once

#include "core/common/base/json.h"

namespace flowbench::review {

/// A place in a template of `expect` or `lineage`. Its lists look through the operators, as the matcher does.
struct Place {
    QJsonValue value;
    JsonPath path;

    [[nodiscard]] Place below(const QString &key) const { return {value[key], path + JsonPath{key}}; }
    /// Itself and the templates under operators that apply to the same value. None when it is not checked.
    [[nodiscard]] QList<Place> views(bool isMap = true) const;
    /// The templates for a map's entries.
    [[nodiscard]] QList<Place> entries() const;
    /// The templates for a list's items.
    [[nodiscard]] QList<Place> items() const;
};

} // namespace flowbench::review
