#pragma once

#include <QRegularExpression>

#include <optional>

namespace flowbench {

/// Patterns in the syntax of `.gitignore`.
class IgnoreRules {
public:
    /// Adds patterns that are relative to the absolute `folder`. Later patterns win.
    void add(const QString &folder, const QStringList &lines);
    /// Adds the patterns in `file`. Does nothing if the file does not exist.
    void addFile(const QString &folder, const QString &file);

    [[nodiscard]] bool isEmpty() const { return m_rules.isEmpty(); }
    /// Returns whether the last pattern to match the absolute `path` itself ignores it, or nullopt if none matches.
    [[nodiscard]] std::optional<bool> verdict(const QString &path, bool isFolder) const;

private:
    struct Rule {
        QString folder; ///< Ends with a slash.
        QRegularExpression pattern;
        bool negated = false;
        bool foldersOnly = false;
    };

    QList<Rule> m_rules;
};

} // namespace flowbench
