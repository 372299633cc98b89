#pragma once

#include "core/common/base/result.h"

#include <optional>

namespace flowbench {

struct ConfigValue {
    QString text;
    SourceLocation location; ///< For an environment variable, the file name is the variable's name.
};

struct ConfigSection {
    QString name; ///< Empty when its heading cannot be read.
    SourceLocation location;
    QMap<QString, ConfigValue> values; ///< Keyed in lower case. Empty values are left out.
    std::optional<Error> problem;      ///< An error in this section only. It quotes no values from the file.
};

/// The parsed `.databrickscfg` file.
struct ConfigFile {
    QString path;
    QList<ConfigSection> profiles;

    [[nodiscard]] const ConfigSection *profile(const QString &name) const;
};

/// Reads the file that `DATABRICKS_CONFIG_FILE` names, else `~/.databrickscfg`. A missing file has no profiles.
[[nodiscard]] Result<ConfigFile> readConfigFile();

[[nodiscard]] Result<> checkProfileName(const QString &name);

/// Appends a section in the file's own encoding and line endings. A new file is readable only by its owner.
[[nodiscard]] Result<> appendProfile(const QString &name, const TextMap &values);

} // namespace flowbench
