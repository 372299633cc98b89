#pragma once

#include "core/model/scenario/scenario.h"

#include <stop_token>

namespace flowbench {

inline constexpr QStringView scenarioSuffix = u".flowbench.yml";
/// Below the bundle root.
inline constexpr QStringView defaultScenarioFolder = u"tests/scenarios";

struct ScenarioFile {
    Scenario scenario;
    QByteArray text;
};

inline constexpr QStringView defaultsFileName = u"flowbench.yml";

/// Refuses only what is no scenario at all. `fileName` is for errors and places.
[[nodiscard]] Result<ScenarioFile> parseScenario(const QByteArray &text, const QString &fileName);
/// With its folder and its defaults.
[[nodiscard]] Result<ScenarioFile> readScenario(const QString &path);
/// The `flowbench.yml` files from `folder` up to the bundle root, the nearest first.
[[nodiscard]] QStringList defaultsFilesFor(const QString &folder, const QString &root);
/// What those say. The nearest value of a key wins whole.
[[nodiscard]] Result<yaml::Node> readFolderDefaults(const QString &folder);

/// The file's text. Values that are as in `earlierText` keep their lines, and its comments stay.
[[nodiscard]] QByteArray scenarioText(const Scenario &scenario, const QByteArray &earlierText = {});

[[nodiscard]] bool isScenarioFile(const QString &path);
/// The file's name without its folder and suffix.
[[nodiscard]] QString scenarioStem(const QString &path);

/// The scenario files at any depth below `folder`, sorted. Hidden folders are passed over. Blocks.
[[nodiscard]] QStringList findScenarios(const QString &folder, const std::stop_token &stop = {});

} // namespace flowbench
