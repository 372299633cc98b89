#pragma once

#include <QRegularExpression>

#include <optional>

namespace flowbench {

/// Patterns in the syntax of `.gitignore`.
class IgnoreRules {
public:
    /// Adds patterns that start at the absolute `folder`. Later ones win.
    void add(const QString &folder, const QStringList &lines);
    /// Nothing happens when there is no such file.
    void addFile(const QString &folder, const QString &file);

    [[nodiscard]] bool isEmpty() const { return m_rules.isEmpty(); }
    /// What the last pattern that matches the absolute `path` itself says; nothing when none does.
    [[nodiscard]] std::optional<bool> verdict(const QString &path, bool isFolder) const;

private:
    struct Rule {
        QString folder; ///< With a slash at its end.
        QRegularExpression pattern;
        bool negated = false;
        bool foldersOnly = false;
    };

    QList<Rule> m_rules;
};

} // namespace flowbench
