#pragma once

#include "core/common/base/diagnostic.h"
#include "core/common/base/json.h"
#include "core/common/base/result.h"

#include <QJsonValue>

namespace flowbench::preflight {

/// Stands for a piece of text that only the run can tell.
inline constexpr QChar unknownText = u'\u2026';

/// Data that a text names. Parts of the name may be `unknownText`.
struct DataName {
    enum class Kind { Table, Schema, Path, Checkpoint };

    Kind kind = Kind::Table;
    QString name; ///< Of a volume, its path without the files.
    SourceLocation location;

    [[nodiscard]] bool isFiles() const { return kind == Kind::Path || kind == Kind::Checkpoint; }
    /// Whether it is that `catalog.schema`, or a table or volume of it.
    [[nodiscard]] bool isIn(const QString &schema) const;
};

/// The texts of one task that may name data, in the order in which they would run.
struct NamingTexts {
    struct Text {
        QString text;
        QString role; ///< `sql`, `table`, `schema`, `checkpoint`, or `text` for any of the first two or a path.
        SourceLocation location;
    };

    TextMap parameters; ///< For `${name}`, `{{name}}` and `IDENTIFIER(:name)`.
    QList<Text> texts;

    void add(const QString &role, const QString &text, const SourceLocation &place);
    /// Each text at any depth, also within JSON, and the schemas of pairs such as `catalog` and `schema`.
    void addValues(const QJsonValue &values, const SourceLocation &place);
};

/// The names in each. Starts Python once. Blocks.
[[nodiscard]] Result<QList<QList<DataName>>> namesIn(const QList<NamingTexts> &all);

/// A task's parameters by name. Of a list, those given as `--name value` or `--name=value`.
[[nodiscard]] TextMap namedParameters(const QJsonValue &parameters);

} // namespace flowbench::preflight
