#pragma once

#include <QProcessEnvironment>
#include <QStringList>

// Where downloads come from, as this machine is set up for the usual tools.
namespace flowbench {

/// Tells each of pip and uv the indexes that only the other has been told, and makes uv trust the system's authorities.
void shareIndexes(QProcessEnvironment &environment);
/// That of `settings.ini`, else Maven's own mirror of Central, else Central.
[[nodiscard]] QString mavenRepository();
/// Java reads no proxy variables, so these options repeat them.
[[nodiscard]] QStringList javaProxyOptions();

} // namespace flowbench
