#include "core/model/jobs/row_set.h"

namespace flowbench {

QStringList RowSet::distinctColumns() const
{
    QStringList names;
    for (const QString &column : columns) {
        QString name = column;
        for (int number = 2; names.contains(name) || (name != column && columns.contains(name)); ++number)
            name = column + u'_' + QString::number(number);
        names.append(name);
    }
    return names;
}

} // namespace flowbench
