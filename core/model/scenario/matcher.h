#pragma once

#include "core/model/jobs/validation.h"
#include "core/model/scenario/text_template.h"
#include "core/results/record/run_record.h"

#include <QHash>

namespace flowbench {

/// Compares templates with values, for `expect` and `lineage` alike. Use it on one thread.
class Matcher {
public:
    struct Rules {
        bool evaluatesText = false; ///< Whether `{{ }}` in a template is evaluated, rather than literal.
        bool failsFast = false;
        QProcessEnvironment environment;
    };

    Matcher() = default;
    explicit Matcher(Rules rules) : m_rules(std::move(rules)) {}

    /// Adds to mismatches() and notes(). `actual` is undefined when it is missing.
    void compare(const QJsonValue &expected, const QJsonValue &actual, const QString &path);
    /// Returns whether `actual` matches, without adding to mismatches() or notes().
    [[nodiscard]] bool matches(const QJsonValue &expected, const QJsonValue &actual);
    /// Pairs as many templates as possible with distinct items. Returns each item's template index, or -1.
    [[nodiscard]] QList<qsizetype> pairUp(const QJsonArray &expected, const QJsonArray &actual);

    void report(const Mismatch &mismatch);
    [[nodiscard]] bool hasStopped() const { return (m_rules.failsFast || m_isTrying) && !m_mismatches.isEmpty(); }
    [[nodiscard]] const QList<Mismatch> &mismatches() const { return m_mismatches; }
    /// Returns a note for each value that `$optional` or `$since` let pass.
    [[nodiscard]] const QStringList &notes() const { return m_notes; }
    /// Returns true if `$since`, `$absent` or `$optional` decides the comparison, and records the mismatch or note.
    [[nodiscard]] bool settles(const QJsonValue &expected, const QJsonValue &actual, const QString &path);

private:
    void compareMap(const QJsonObject &expected, const QJsonValue &actual, const QString &path);
    void compareTruncatedRows(const QJsonValue &expected, const QJsonValue &result, const QString &path);
    void compareText(const QString &expected, const QJsonValue &actual, const QString &path);
    [[nodiscard]] bool operatorHolds(const QString &name, const QJsonValue &operand, const QJsonValue &actual);

    Rules m_rules;
    bool m_isTrying = false;
    QList<Mismatch> m_mismatches;
    QStringList m_notes;
    QHash<QString, TextTemplate> m_templates;
};

/// Returns the key of `map` that equals `name` as in SQL, ignoring case and backticks, or else `name`.
[[nodiscard]] QString keyIgnoringCase(const QJsonValue &map, const QString &name);

/// A number or boolean equals its text, and null equals a missing value.
[[nodiscard]] bool scalarsMatch(const QJsonValue &expected, const QJsonValue &actual);
/// Whether the template's `$since` names a later version of Flowbench than this one.
[[nodiscard]] bool isForLaterVersion(const QJsonValue &expected);
/// Whether `rule` is a count rule, such as `3` or `>=1`.
[[nodiscard]] bool isCountRule(const QJsonValue &rule);
[[nodiscard]] bool countHolds(const QJsonValue &rule, qsizetype count);

[[nodiscard]] bool isOperator(const QString &key);
/// Returns errors for unknown operators and invalid operands. With `evaluatesText`, also for invalid expressions.
[[nodiscard]] QList<JobFault> templateFaults(const QJsonValue &expected, bool evaluatesText = false);

} // namespace flowbench
