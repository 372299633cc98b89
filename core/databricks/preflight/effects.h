#pragma once

#include "core/databricks/preflight/code_scan.h"
#include "core/databricks/preflight/review.h"

namespace flowbench::preflight {

/// Gathers effects. Those of one kind and subject become one, with all their tasks and changes.
class EffectList {
public:
    /// `codes` are those of the subject's tasks.
    EffectList(const Subject &subject, const QList<Code> &codes);

    /// Without changes of its own, its switch keeps the task from running.
    void add(Effect effect, const ReachedTask &reached);
    void add(const Effect &effect);

    /// By kind and subject, with their remedies.
    [[nodiscard]] QList<Effect> effects() const;

private:
    [[nodiscard]] ScenarioChange silencing(const ReachedTask &reached) const;

    const Subject &m_subject;
    QSet<QString> m_readTasks; ///< Those whose values or output another task reads.
    QMap<std::pair<Effect::Kind, QString>, Effect> m_effects;
};

/// Deployed jobs and pipelines, alerts and other services, notifications, and code that was not read.
void addServiceEffects(const Subject &subject, const QList<Code> &codes, EffectList &list);
/// Tables, volumes and stale reads.
void addDataEffects(const Subject &subject, const QList<Code> &codes, EffectList &list);

} // namespace flowbench::preflight
