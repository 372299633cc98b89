#pragma once

#include "core/common/base/yaml.h"
#include "core/results/lineage/integrity.h"
#include "core/model/scenario/matcher.h"
#include "core/model/scenario/scenario.h"

#include <QRegularExpression>

namespace flowbench {

/// A scenario's `lineage`.
struct LineageCheck {
    QJsonObject templates; ///< By key: one, or a list.
    QString file;          ///< As the scenario names it. withFile() reads it.
    QList<std::pair<QRegularExpression, QJsonValue>> counts;
    QJsonObject values;
    QStringList order = defaultOrder();
    bool failsFast = false;
    bool keepsEvents = false;
    std::optional<IntegrityExceptions> integrity = IntegrityExceptions();

    /// `keys` has the shape that shapeFaults() allows. A fault's path starts below `lineage`.
    [[nodiscard]] static LineageCheck read(const yaml::Node &keys, QList<JobFault> &faults);
    [[nodiscard]] static QStringList defaultOrder();
    /// With the templates of its file, whose path starts at `folder`. Blocks.
    [[nodiscard]] Result<LineageCheck> withFile(const QString &folder,
                                                const QString &scratch = scratchSchema.toString()) const;
};

[[nodiscard]] bool isEventKey(const QString &key);

struct LineageVerdict {
    QList<Mismatch> failures; ///< Their paths start with `lineage`.
    QStringList notes;
};

/// The events of a scenario's runs that no check has cleared.
class EventPool {
public:
    void add(const QJsonArray &events);
    /// `record` is for value checks. Pass or fail, it clears the events of the checked keys, unless the check keeps
    /// them.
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
