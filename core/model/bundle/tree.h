#pragma once

#include "core/common/base/yaml.h"

#include <functional>

// Reads and changes values deep in a configuration. A path is written with dots: `bundle.git.branch`.
namespace flowbench::tree {

using yaml::Node;
using Editor = std::function<void(Node &value)>;

/// Returns a missing node if the path does not exist.
[[nodiscard]] Node at(Node root, QStringView path);
[[nodiscard]] bool isTrue(const Node &value);
[[nodiscard]] QStringList texts(const Node &list);
/// Whether `value` exists and is neither null nor an empty string.
[[nodiscard]] bool isSet(const Node &value);

/// Returns an unquoted scalar, for a number or a boolean.
[[nodiscard]] Node plain(const QString &spelling, const SourceLocation &location = {});

/// Sets the value at `path`, creating the maps above it.
void put(Node &root, QStringView path, const Node &value);
/// Like put(), but keeps an existing value for which isSet() is true.
void putDefault(Node &root, QStringView path, const Node &value);

/// Calls `editor` on each value that exists at `pattern`, where `*` is every entry of a map or item of a list.
void edit(Node &root, QStringView pattern, const Editor &editor);
/// Calls `editor` on each task of the job, and then on its nested task if it is a for-each task.
void editTasks(Node &job, const Editor &editor);
/// Replaces scalars at any depth. `mapper` returns a missing node to keep a scalar, and unchanged parts stay shared.
[[nodiscard]] Node mapScalars(const Node &value, const std::function<Node(const Node &scalar)> &mapper);

} // namespace flowbench::tree
