#include "core/run/backend/given_changes.h"

namespace flowbench {

QString givenPartKey(qsizetype step, const QString &table)
{
    return QString::number(step) + u'/' + table;
}

GivenChanges givenChanges(const RunOrigin &earlier, const RunOrigin &current, qsizetype step, bool derivesData)
{
    // A run saved by version 0.1.0 has a single digest for all given data.
    if (earlier.givenParts.isEmpty())
        return {.hasOthers = earlier.givenDigest != current.givenDigest};
    GivenChanges changes;
    for (const QString &key : earlier.givenParts.keys() + current.givenParts.keys()) {
        const qsizetype ownStep = key.section(u'/', 0, 0).toInt();
        const QString table = key.section(u'/', 1);
        if (ownStep > step || earlier.givenParts[key] == current.givenParts[key])
            continue;
        if (ownStep < step || table.isEmpty() || !current.givenParts.contains(key)
            || (derivesData && earlier.givenParts.contains(key)))
            changes.hasOthers = true;
        else if (!changes.tables.contains(table))
            changes.tables.append(table);
    }
    return changes;
}

} // namespace flowbench
