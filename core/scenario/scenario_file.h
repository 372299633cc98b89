#pragma once

#include "core/scenario/scenario.h"

#include <stop_token>

namespace flowbench {

inline constexpr int scenarioFormatVersion = 1;
inline constexpr QStringView scenarioSuffix = u".flowbench.yml";
/// Below the bundle root.
inline constexpr QStringView defaultScenarioFolder = u"tests/scenarios";

struct ScenarioFile {
    Scenario scenario;
    ScenarioPlaces places;
    QByteArray text;
};

/// `fileName` is only for errors and places.
[[nodiscard]] Result<ScenarioFile> parseScenario(const QByteArray &text, const QString &fileName);
[[nodiscard]] Result<ScenarioFile> readScenario(const QString &path);

/// The file's text. Keys whose values are as in `earlierText` keep their lines, comments included.
[[nodiscard]] QByteArray scenarioText(const Scenario &scenario, const QByteArray &earlierText = {});

[[nodiscard]] bool isScenarioFile(const QString &path);
/// The file's name without its folder and suffix.
[[nodiscard]] QString scenarioStem(const QString &path);

/// The scenario files at any depth below `folder`, sorted. Hidden folders are passed over. Blocks.
[[nodiscard]] QStringList findScenarios(const QString &folder, const std::stop_token &stop = {});

} // namespace flowbench
