#pragma once

#include <QByteArrayList>
#include <QMap>
#include <QString>

namespace flowbench::test {

struct Parser {
    /// Takes any bytes. Gives the rule that they made it break; empty when all hold.
    QByteArray (*check)(const QByteArray &input);
    QByteArrayList examples;
};

[[nodiscard]] QMap<QString, Parser> parsers();

} // namespace flowbench::test
