#pragma once

#include "core/databricks/preflight/code_scan.h"
#include "core/databricks/preflight/review.h"

namespace flowbench::preflight {

/// Collects effects. Effects with the same kind and subject are merged, and keep all their tasks and changes.
class EffectList {
public:
    /// `codes` has the scan result for each task in `subject.tasks`.
    EffectList(const ReviewInput &subject, const QList<Code> &codes);

    /// If the effect has no changes of its own, its remedy is to keep the task from running.
    void add(Effect effect, const ReachedTask &reached);
    void add(const Effect &effect);

    /// Returns the effects sorted by kind and subject, with their remedies filled in.
    [[nodiscard]] QList<Effect> effects() const;

private:
    [[nodiscard]] ScenarioChange silencing(const ReachedTask &reached) const;

    const ReviewInput &m_subject;
    QSet<QString> m_readTasks; ///< The tasks whose values or output another task reads.
    QMap<std::pair<Effect::Kind, QString>, Effect> m_effects;
};

/// Adds the effects of deployed jobs and pipelines, alerts and other services, notifications, and unread code.
void addServiceEffects(const ReviewInput &subject, const QList<Code> &codes, EffectList &list);
/// Adds the effects on tables and volumes, and stale reads.
void addDataEffects(const ReviewInput &subject, const QList<Code> &codes, EffectList &list);

} // namespace flowbench::preflight
