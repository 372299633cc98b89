#pragma once

#include "core/base/diagnostic.h"
#include "core/review/sql_tokens.h"

#include <QJsonValue>

namespace flowbench::review {

/// Data that a text names. Parts of the name may be `unknownText`.
struct DataName {
    enum class Kind { Table, Schema, Path };

    Kind kind = Kind::Table;
    QString name; ///< Of a volume, its path without the files.
    SourceLocation location;

    /// Whether it is that `catalog.schema`, or a table or volume of it.
    [[nodiscard]] bool isIn(const QString &schema) const;
};

/// Gathers the names in the texts of one task, in the order in which they would run.
class NameFinder {
public:
    /// `parameters` are for `${name}`, `{{name}}` and `IDENTIFIER(:name)`.
    explicit NameFinder(TextMap parameters = {}) : m_parameters(std::move(parameters)) {}

    void addSql(const QString &sql, const SourceLocation &start);
    void addTable(const QString &name, const SourceLocation &place);
    void addSchema(const QString &name, const SourceLocation &place);
    /// A name of three parts, a path, SQL, or none of those.
    void addText(const QString &text, const SourceLocation &start);
    /// Each text at any depth, also within JSON, and the schemas of pairs such as `catalog` and `schema`.
    void addValues(const QJsonValue &values, const SourceLocation &place);

    [[nodiscard]] const QList<DataName> &names() const { return m_names; }

private:
    [[nodiscard]] QString filled(const QString &text) const;
    void add(DataName::Kind kind, const QStringList &parts, const SourceLocation &place);
    void addPaths(const QString &text, const SourceLocation &start);

    TextMap m_parameters;
    SqlSession m_session;
    QList<DataName> m_names;
};

/// A task's parameters by name. Of a list, those given as `--name value` or `--name=value`.
[[nodiscard]] TextMap namedParameters(const QJsonValue &parameters);

} // namespace flowbench::review
