#pragma once

#include "core/model/jobs/job.h"

namespace flowbench {

/// A `{{dynamic.value.reference}}` in a known namespace. Anything else in braces is plain text.
struct Reference {
    QStringList path; ///< The steps of the name, without backticks.
    qsizetype start = 0;
    qsizetype length = 0;

    /// Returns the path from step `from` on, joined with dots, and with backticks where a step needs them.
    [[nodiscard]] QString name(qsizetype from = 0) const;
    [[nodiscard]] bool startsWith(const QStringList &steps) const { return path.mid(0, steps.size()) == steps; }
};

[[nodiscard]] QList<Reference> findReferences(const QString &text);

/// Replaces references in one pass, without rescanning values. One for which `valueOf` returns nullopt stays.
[[nodiscard]] QString substitute(const QString &text,
                                 const std::function<std::optional<QString>(const Reference &)> &valueOf);

/// Returns a sentence that says what is wrong with the reference's form, or nullopt if Databricks knows that form.
[[nodiscard]] std::optional<QString> referenceFault(const Reference &reference);

/// Returns the task's settings with `mapper` applied to the strings that can hold references. Skips a loop's body.
[[nodiscard]] QJsonObject mapReferringTexts(const Task &task, const TextMapper &mapper);

struct ReferenceUse {
    Reference reference;
    JsonPath path;              ///< Where the reference is in the job's settings.
    const Task *task = nullptr; ///< Null for a reference in a job parameter's default.
    const Task *loop = nullptr; ///< The enclosing loop, when `task` is a loop body.
};

[[nodiscard]] QList<ReferenceUse> referenceUses(const Job &job);

} // namespace flowbench
