#pragma once

#include <QCoreApplication>
#include <QMap>
#include <QString>

namespace flowbench {

using namespace Qt::StringLiterals;

using TextMap = QMap<QString, QString>;

/// Translates text that has no QObject of its own: `Tr::tr("...")`.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(flowbench::Tr)
};

} // namespace flowbench
