#pragma once

#include "core/common/base/yaml.h"

#include <QJsonValue>

namespace flowbench {

/// A Python expression that breaks into lines when it is too long.
class Py {
public:
    /// `code` is emitted unescaped, so it must not contain any of the user's text.
    [[nodiscard]] static Py code(const QString &code) { return {code, {}, {}}; }
    /// Returns a string literal, in which `${scratch}` becomes the Python variable `scratch`.
    [[nodiscard]] static Py text(const QString &text);
    [[nodiscard]] static Py texts(const QStringList &texts);
    [[nodiscard]] static Py of(const QJsonValue &value);
    /// Keeps the order of the keys. With `asText`, numbers and booleans become strings.
    [[nodiscard]] static Py of(const yaml::Node &value, bool asText = false);
    /// Returns a dict. Each of `entries` must already start with its key.
    [[nodiscard]] static Py map(const QList<Py> &entries) { return {u"{"_s, entries, u"}"_s}; }
    [[nodiscard]] static Py call(const QString &function, const QList<Py> &arguments)
    {
        return {function + u'(', arguments, u")"_s};
    }

    /// Returns this expression with `code` in front, such as `name=`.
    [[nodiscard]] Py after(const QString &code) const { return {code + m_head, m_items, m_tail}; }
    [[nodiscard]] QString line() const;
    /// Wraps the expression for a start at column `indent`. Later lines are indented relative to the first.
    [[nodiscard]] QString lines(qsizetype indent, const QString &suffix = {}) const;

private:
    Py(QString head, QList<Py> items, QString tail)
        : m_head(std::move(head)), m_items(std::move(items)), m_tail(std::move(tail))
    {
    }

    QString m_head;
    QList<Py> m_items;
    QString m_tail;
};

/// The statements of a function or a module.
class PyBlock {
public:
    explicit PyBlock(qsizetype indent = 0) : m_indent(indent) {}

    void add(const Py &statement, const QString &suffix = {});
    /// Adds the line, and indents what follows until close().
    void open(const Py &statement, const QString &suffix = u":"_s);
    void close() { m_indent -= 4; }
    void addBlankLine();
    [[nodiscard]] qsizetype size() const { return m_lines.size(); }
    [[nodiscard]] QString text() const { return m_lines.join(u'\n'); }

private:
    QStringList m_lines;
    qsizetype m_indent;
};

} // namespace flowbench
