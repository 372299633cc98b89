#pragma once

#include "core/common/base/result.h"

#include <optional>

namespace flowbench {

struct ConfigValue {
    QString text;
    SourceLocation location; ///< For a variable of the environment, its name stands as the file.
};

struct ConfigSection {
    QString name; ///< Empty when its heading cannot be read.
    SourceLocation location;
    QMap<QString, ConfigValue> values; ///< By key in lower case, and without the empty ones.
    std::optional<Error> problem;      ///< A fault spoils only its own section. It quotes nothing of the file.
};

/// `.databrickscfg`.
struct ConfigFile {
    QString path;
    QList<ConfigSection> profiles;

    [[nodiscard]] const ConfigSection *profile(const QString &name) const;
};

/// The file that `DATABRICKS_CONFIG_FILE` names, else the one in the user's home. A missing file has no profiles.
[[nodiscard]] Result<ConfigFile> readConfigFile();

[[nodiscard]] Result<> checkProfileName(const QString &name);

/// Only appends, in the file's own encoding and line ends. A new file is for its owner alone.
[[nodiscard]] Result<> appendProfile(const QString &name, const TextMap &values);

} // namespace flowbench
