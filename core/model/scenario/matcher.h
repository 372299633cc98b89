#pragma once

#include "core/results/record/run_record.h"
#include "core/model/jobs/validation.h"
#include "core/model/scenario/text_template.h"

#include <QHash>

namespace flowbench {

/// Compares templates with values, for `expect` and `lineage` alike. Use it on one thread.
class Matcher {
public:
    struct Rules {
        bool evaluatesText = false; ///< Otherwise `{{ }}` is literal.
        bool failsFast = false;
        QProcessEnvironment environment;
    };

    Matcher() = default;
    explicit Matcher(Rules rules) : m_rules(std::move(rules)) {}

    /// Adds to mismatches() and notes(). `actual` is undefined when it is missing.
    void compare(const QJsonValue &expected, const QJsonValue &actual, const QString &path);
    /// Adds to neither.
    [[nodiscard]] bool matches(const QJsonValue &expected, const QJsonValue &actual);
    /// Gives each template an item of its own, as many as can be. The answer has each item's template, or -1.
    [[nodiscard]] QList<qsizetype> pairUp(const QJsonArray &expected, const QJsonArray &actual);

    void report(const Mismatch &mismatch);
    [[nodiscard]] bool hasStopped() const { return (m_rules.failsFast || m_isTrying) && !m_mismatches.isEmpty(); }
    [[nodiscard]] const QList<Mismatch> &mismatches() const { return m_mismatches; }
    /// What `$optional` and `$since` let pass.
    [[nodiscard]] const QStringList &notes() const { return m_notes; }
    /// Whether `$since`, `$absent` or `$optional` decides the matter. If so, that is reported or noted.
    [[nodiscard]] bool settles(const QJsonValue &expected, const QJsonValue &actual, const QString &path);

private:
    void compareMap(const QJsonObject &expected, const QJsonValue &actual, const QString &path);
    void compareCutRows(const QJsonValue &expected, const QJsonValue &result, const QString &path);
    void compareText(const QString &expected, const QJsonValue &actual, const QString &path);
    [[nodiscard]] bool operatorHolds(const QString &name, const QJsonValue &operand, const QJsonValue &actual);

    Rules m_rules;
    bool m_isTrying = false;
    QList<Mismatch> m_mismatches;
    QStringList m_notes;
    QHash<QString, TextTemplate> m_templates;
};

/// The key of `map` that SQL would take `name` for; else `name`.
[[nodiscard]] QString keyIgnoringCase(const QJsonValue &map, const QString &name);

/// A number or boolean equals its text, and null equals a missing value.
[[nodiscard]] bool scalarsMatch(const QJsonValue &expected, const QJsonValue &actual);
/// By its `$since`.
[[nodiscard]] bool isForLaterVersion(const QJsonValue &expected);
/// Of a rule such as `3` or `>=1`.
[[nodiscard]] bool isCountRule(const QJsonValue &rule);
[[nodiscard]] bool countHolds(const QJsonValue &rule, qsizetype count);

[[nodiscard]] bool isOperator(const QString &key);
/// Operators that cannot take their operands. With `evaluatesText`, also expressions that cannot be read.
[[nodiscard]] QList<JobFault> templateFaults(const QJsonValue &expected, bool evaluatesText = false);

} // namespace flowbench
