#pragma once

#include "core/common/base/yaml.h"

#include <functional>

// Reads and changes values deep in a configuration. A path is written with dots: `bundle.git.branch`.
namespace flowbench::tree {

using yaml::Node;
using Editor = std::function<void(Node &value)>;

/// Missing when a step leads nowhere.
[[nodiscard]] Node at(Node root, QStringView path);
[[nodiscard]] bool isTrue(const Node &value);
[[nodiscard]] QStringList texts(const Node &list);
/// Whether it is there, and is neither null nor empty text.
[[nodiscard]] bool isSet(const Node &value);

/// A number or boolean.
[[nodiscard]] Node plain(const QString &spelling, const SourceLocation &location = {});

/// Creates the maps on the way.
void put(Node &root, QStringView path, const Node &value);
/// Like put(), unless the value isSet().
void putDefault(Node &root, QStringView path, const Node &value);

/// Calls `editor` on each value that exists at `pattern`, where `*` is every entry of a map or item of a list.
void edit(Node &root, QStringView pattern, const Editor &editor);
/// Each task of the job, then its loop body.
void editTasks(Node &job, const Editor &editor);
/// Replaces the scalars at any depth. `mapper` gives a missing value to keep one, and what it keeps stays shared.
[[nodiscard]] Node mapScalars(const Node &value, const std::function<Node(const Node &scalar)> &mapper);

} // namespace flowbench::tree
