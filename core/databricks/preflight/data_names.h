#pragma once

#include "core/common/base/diagnostic.h"
#include "core/common/base/json.h"
#include "core/common/base/result.h"

#include <QJsonValue>

namespace flowbench::preflight {

/// A placeholder for text that is known only at run time.
inline constexpr QChar unknownText = u'\u2026';

/// A table, schema or path that is named in code or settings. Parts of the name may be `unknownText`.
struct DataName {
    enum class Kind { Table, Schema, Path, Checkpoint };

    Kind kind = Kind::Table;
    QString name; ///< For a volume, its path without the files.
    SourceLocation location;

    [[nodiscard]] bool isFiles() const { return kind == Kind::Path || kind == Kind::Checkpoint; }
    /// Returns whether this is the given `catalog.schema`, or a table or volume in it.
    [[nodiscard]] bool isIn(const QString &schema) const;
};

/// The strings of one task that may name data, in the order in which they would run.
struct DataNameSources {
    struct Text {
        QString text;
        QString role; ///< `sql`, `table`, `schema`, `checkpoint`, or `text`, which may be SQL, a table or a path.
        SourceLocation location;
    };

    TextMap parameters; ///< The values for `${name}`, `{{name}}` and `IDENTIFIER(:name)`.
    QList<Text> texts;

    void add(const QString &role, const QString &text, const SourceLocation &place);
    /// Adds every string at any depth, also in embedded JSON, and schemas named by pairs like `catalog` and `schema`.
    void addValues(const QJsonValue &values, const SourceLocation &place);
};

/// Returns the data names found in each element of `all`. Starts Python once. Blocks.
[[nodiscard]] Result<QList<QList<DataName>>> namesIn(const QList<DataNameSources> &all);

/// Returns a task's parameters by name. From a list, it takes those written as `--name value` or `--name=value`.
[[nodiscard]] TextMap namedParameters(const QJsonValue &parameters);

} // namespace flowbench::preflight
