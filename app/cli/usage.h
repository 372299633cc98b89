#pragma once

#include <QStringList>

namespace flowbench::cli {

/// A command as `--help` describes it. The manual page and shell completion are generated from this.
struct Usage {
    struct Option {
        QStringList names; ///< With their dashes; an operand has none.
        QString value;     ///< The placeholder for the value, such as `FILE`; empty for a flag.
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
