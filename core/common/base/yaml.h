#pragma once

#include "core/common/base/result.h"

#include <QJsonValue>
#include <QSharedDataPointer>

namespace flowbench::yaml {

struct Entry;

/// A YAML value and the place where it was written. Copies share their data until one of them changes.
class Node {
public:
    enum class Kind { Missing, Null, Scalar, List, Map };
    /// Block scalars and those tagged `!!str` count as quoted.
    enum class Style { Plain, Quoted };
    /// The type that a scalar's spelling implies. A quoted scalar is always `Text`; so are `yes` and `no`.
    enum class Type { Text, Boolean, Integer, Float, Date };

    /// Constructs a missing value, which is what a failed lookup returns.
    Node();
    Node(const Node &other);
    Node(Node &&other) noexcept;
    Node &operator=(const Node &other);
    Node &operator=(Node &&other) noexcept;
    ~Node();

    [[nodiscard]] static Node null(const SourceLocation &location = {}, const QString &spelling = {});
    [[nodiscard]] static Node scalar(const QString &text, const SourceLocation &location = {},
                                     Style style = Style::Quoted);
    [[nodiscard]] static Node list(const QList<Node> &items = {}, const SourceLocation &location = {});
    [[nodiscard]] static Node map(const SourceLocation &location = {});

    [[nodiscard]] Kind kind() const;
    [[nodiscard]] bool isMissing() const { return kind() == Kind::Missing; }
    [[nodiscard]] bool isNull() const { return kind() == Kind::Null; }
    [[nodiscard]] bool isScalar() const { return kind() == Kind::Scalar; }
    [[nodiscard]] bool isList() const { return kind() == Kind::List; }
    [[nodiscard]] bool isMap() const { return kind() == Kind::Map; }
    /// Neither missing nor null.
    [[nodiscard]] bool hasValue() const { return !isMissing() && !isNull(); }
    [[nodiscard]] SourceLocation location() const;
    [[nodiscard]] bool hasAnchor() const;

    /// Returns a scalar as written (`007`, `1.10`) or a null's spelling (`~`, `null`, nothing). Empty for other kinds.
    [[nodiscard]] QString text() const;
    [[nodiscard]] bool isPlain() const;
    [[nodiscard]] Type type() const;
    /// Unquoted numbers and booleans get their JSON types; dates stay strings. Returns undefined for a missing value.
    [[nodiscard]] QJsonValue toJson() const;

    /// Returns an empty list unless this node is a list.
    [[nodiscard]] QList<Node> items() const;
    /// Returns a map's entries in the order written, or an empty list for other kinds.
    [[nodiscard]] QList<Entry> entries() const;
    [[nodiscard]] QStringList keys() const;
    [[nodiscard]] bool contains(QStringView key) const { return indexOf(key) >= 0; }
    /// Returns a missing node unless this is a map with that key.
    [[nodiscard]] Node operator[](QStringView key) const;
    [[nodiscard]] SourceLocation keyLocation(QStringView key) const;

    /// Adds an entry, or replaces an existing value in place. A node that is not a map first becomes an empty map.
    void set(const Node &key, const Node &value);
    void set(const QString &key, const Node &value);
    void remove(QStringView key);
    /// A node that is not a list first becomes an empty list.
    void append(const Node &item);
    void setLocation(const SourceLocation &location);
    void markAnchor();

private:
    struct Data;

    Node(Kind kind, const SourceLocation &location);
    [[nodiscard]] qsizetype indexOf(QStringView key) const;

    QSharedDataPointer<Data> m_data;
};

struct Entry {
    Node key; ///< A scalar, or a null when it is spelt like one. `key.text()` is the key as typed.
    Node value;
};

enum class Rules {
    OfBundles, ///< As in the Databricks CLI, the last of a repeated key wins, and only the first document is read.
    Strict,    ///< Repeated keys and further documents are errors, since ignoring them would drop what the user wrote.
};

inline constexpr qsizetype maxFileBytes = qsizetype{5} * 1024 * 1024;
inline constexpr int maxDepth = 100;
/// The most values that a file may hold once its aliases are expanded. A long string counts as several.
inline constexpr qsizetype maxValues = 1'000'000;

/// Parses the first document of UTF-8 text, and returns a null node if there is none. `fileName` goes into every
/// location. The merge key `<<` takes an alias or a list of aliases: a map's own keys win, then the last alias.
[[nodiscard]] Result<Node> parse(const QByteArray &content, const QString &fileName, Rules rules = Rules::OfBundles);

/// Reads and parses `path`, without reading more than the size limit.
[[nodiscard]] Result<Node> parseFile(const QString &path, const QString &fileName, Rules rules = Rules::OfBundles);

} // namespace flowbench::yaml
