#pragma once

#include <QHash>
#include <QStringList>

namespace flowbench::loading {

/// What a place in a bundle's files may hold, from bundle_fields.txt and api_fields.txt.
struct FieldType {
    enum class Kind { Any, Text, Integer, Number, Boolean, List, Map, Record };

    Kind kind = Kind::Any;
    QHash<QString, const FieldType *> fields; ///< Of a record.
    QStringList required;
    const FieldType *element = nullptr; ///< Of a list or map; for a record, of keys that it does not name.
    QStringList choices;                ///< Of text that is an enumeration.

    /// The type under `key`; null when there can be no such key.
    [[nodiscard]] const FieldType *below(const QString &key) const;
};

[[nodiscard]] const FieldType &rootType();

} // namespace flowbench::loading
