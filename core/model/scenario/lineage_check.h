#pragma once

#include "core/common/base/yaml.h"
#include "core/model/scenario/matcher.h"
#include "core/model/scenario/scenario.h"
#include "core/results/lineage/integrity.h"

#include <QRegularExpression>

namespace flowbench {

/// A scenario's `lineage`.
struct LineageCheck {
    QJsonObject templates; ///< By event key: one template, or a list of them.
    QString file;          ///< The template file's path as written in the scenario. withFile() reads it.
    QList<std::pair<QRegularExpression, QJsonValue>> counts;
    QJsonObject values;
    QStringList order = defaultOrder();
    bool failsFast = false;
    bool keepsEvents = false;
    std::optional<IntegrityExceptions> integrity = IntegrityExceptions();

    /// `keys` must have the shape that shapeFaults() allows. The paths in `faults` are relative to `lineage`.
    [[nodiscard]] static LineageCheck read(const yaml::Node &keys, QList<JobFault> &faults);
    [[nodiscard]] static QStringList defaultOrder();
    /// Returns a copy with the templates of `file` added. `file` is relative to `folder`. Blocks.
    [[nodiscard]] Result<LineageCheck> withFile(const QString &folder,
                                                const QString &scratch = scratchSchema.toString()) const;
};

[[nodiscard]] bool isEventKey(const QString &key);

struct LineageVerdict {
    QList<Mismatch> failures; ///< Their paths start with `lineage`.
    QStringList notes;
};

/// The lineage events of a scenario's runs that no check has consumed yet.
class EventPool {
public:
    void add(const QJsonArray &events);
    /// Checks the events against `wanted`; `record` is for its value checks. Pass or fail, the events of the checked
    /// keys are then removed, unless `wanted.keepsEvents` is set.
    [[nodiscard]] LineageVerdict
    check(const LineageCheck &wanted, const RunRecord &record,
          const QProcessEnvironment &environment = QProcessEnvironment::systemEnvironment());

private:
    void checkKey(const LineageCheck &wanted, const QString &key, Matcher &matcher) const;
    void checkValues(const QJsonObject &values, const RunRecord &record, const QProcessEnvironment &environment,
                     Matcher &matcher) const;

    QMap<QString, QList<QJsonValue>> m_events;
};

} // namespace flowbench
