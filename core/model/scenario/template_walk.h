#pragma once

#include "core/model/bundle/bundle.h"
#include "core/model/jobs/job.h"
#include "core/results/record/record_fields.h"

namespace flowbench {

/// A position in an `expect` or `lineage` template. Its methods look through operators, as the matcher does.
struct TemplatePlace {
    QJsonValue value;
    JsonPath path;
    bool isChecked = true; ///< False below a `$since` that names a later version of Flowbench.

    [[nodiscard]] TemplatePlace below(const QString &key) const;
    /// Returns this template, and the ones under `$value` and `$contains` that apply to the same value.
    [[nodiscard]] QList<TemplatePlace> views(bool isMap = true) const;
    /// Returns the templates for a map's entries.
    [[nodiscard]] QList<TemplatePlace> entries() const;
    /// Returns the templates for a list's items.
    [[nodiscard]] QList<TemplatePlace> items() const;
};

/// The job and the task that a part of a template is about.
struct TemplateSubject {
    const Job *job = nullptr;   ///< Null for a child job from outside the bundle.
    const Task *task = nullptr; ///< Null outside a task, and for a task that is not known.
    const Task *loop = nullptr; ///< In an iteration, the loop of which `task` is the body.
    bool isIteration = false;
    bool isInChild = false;
};

/// A key of a template, at a place where the record has an object of the kind `part`.
struct ExpectedField {
    TemplatePlace place;
    RecordPart part;
    const RecordField *field; ///< Null when the record has no such key.
    TemplateSubject subject;
};

/// Calls `visit` for each key of a template for a run of `job`, and descends into the keys for which it returns true.
void walkTemplate(const TemplatePlace &run, const Bundle &bundle, const Job &job,
                  const std::function<bool(const ExpectedField &)> &visit);

/// Returns the KEY in `${resources.KIND.KEY.id}`, or an empty string for any other id.
[[nodiscard]] QString resourceKeyOf(const QJsonValue &id);

} // namespace flowbench
