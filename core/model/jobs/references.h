#pragma once

#include "core/model/jobs/job.h"

namespace flowbench {

/// A `{{dynamic.value.reference}}` in a known namespace. Anything else in braces is plain text.
struct Reference {
    QStringList path; ///< Without backticks.
    qsizetype start = 0;
    qsizetype length = 0;

    /// The path from step `from` on, as it is written: with dots, and backticks where a step needs them.
    [[nodiscard]] QString name(qsizetype from = 0) const;
    [[nodiscard]] bool startsWith(const QStringList &steps) const { return path.mid(0, steps.size()) == steps; }
};

[[nodiscard]] QList<Reference> findReferences(const QString &text);

/// One pass: what `valueOf` gives is not searched again. A reference for which it gives nothing stays.
[[nodiscard]] QString substitute(const QString &text,
                                 const std::function<std::optional<QString>(const Reference &)> &valueOf);

/// Nothing when the platform knows the reference's form, else the end of a sentence that says what is wrong.
[[nodiscard]] std::optional<QString> referenceFault(const Reference &reference);

/// Maps the texts of a task's settings in which references count. A loop's body is left to itself.
[[nodiscard]] QJsonObject mapReferringTexts(const Task &task, const TextMapper &mapper);

struct ReferenceUse {
    Reference reference;
    JsonPath path;              ///< In the job's settings.
    const Task *task = nullptr; ///< Null in a job parameter's default.
    const Task *loop = nullptr; ///< Set when `task` is its body.
};

[[nodiscard]] QList<ReferenceUse> referenceUses(const Job &job);

} // namespace flowbench
