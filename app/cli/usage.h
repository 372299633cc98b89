#pragma once

#include <QStringList>

namespace flowbench::cli {

/// A command as `--help` tells of it. The manual page and the shells' completion are made from this.
struct Usage {
    struct Option {
        QStringList names; ///< With their dashes; an operand has none.
        QString value;     ///< What stands for it, such as `FILE`; empty for a flag.
        QStringList choices;
        QString description;
    };

    QString name;
    QString description;
    QString footer;
    QList<Option> options;
    QList<Usage> commands;
};

[[nodiscard]] Usage programUsage();

} // namespace flowbench::cli
