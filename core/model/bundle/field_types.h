#pragma once

#include <QHash>
#include <QStringList>

namespace flowbench::loading {

/// The schema of one value in a bundle's files, built from bundle_fields.txt and api_fields.txt.
struct FieldType {
    enum class Kind { Any, Text, Integer, Number, Boolean, List, Map, Record };

    Kind kind = Kind::Any;
    QHash<QString, const FieldType *> fields; ///< The named fields of a record.
    QStringList required;
    const FieldType *element = nullptr; ///< The type of a list's or map's values, or of a record's other keys.
    QStringList choices;                ///< The allowed values, if the text is an enumeration.

    /// Returns the type of the value under `key`, or null if that key is not allowed.
    [[nodiscard]] const FieldType *below(const QString &key) const;
};

[[nodiscard]] const FieldType &rootType();

} // namespace flowbench::loading
