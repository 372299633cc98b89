#pragma once

#include "core/common/base/json.h"
#include "core/common/base/yaml.h"

namespace flowbench {

inline constexpr int scenarioFormatVersion = 1;
/// What `${scratch}` stands for locally. Each local run has a sandbox of its own, so one name serves all.
inline constexpr QStringView scratchSchema = u"main.flowbench_scratch";

/// Where a run's own things go. The run decides that, not the file.
struct Placement {
    bool isRemote = false;
    QString scratch = scratchSchema.toString();
    QString helperFolder; ///< Empty for the one that local runs use.
};

/// How to change a job for one run, and what to expect of it: the keys of a scenario file, which docs/scenarios.md
/// lists. It holds any values; makeCopy() says what is wrong with them. Cheap to copy.
struct Scenario {
    yaml::Node own = yaml::Node::map();
    yaml::Node defaults; ///< From the `flowbench.yml` files around it, with paths that start at `folder`.
    QString folder;      ///< Absolute: where its relative paths start.
    Placement placement;

    [[nodiscard]] static Scenario forJob(const QString &job);
    [[nodiscard]] static Scenario forPipeline(const QString &pipeline);

    /// Its own value or, when it lacks the path's first key, the default. A number steps into a list.
    [[nodiscard]] yaml::Node at(const JsonPath &path) const;
    [[nodiscard]] bool inherits(const QString &key) const { return !own.contains(key) && defaults.contains(key); }
    /// The place of `path`, or else of the nearest key above it.
    [[nodiscard]] SourceLocation locate(const JsonPath &path) const;

    /// Changing part of a default makes the whole of it the scenario's own.
    void set(const JsonPath &path, const yaml::Node &value);
    /// Maps and lists that this empties go too, apart from those within the first `keptSteps` of the path.
    void remove(const JsonPath &path, qsizetype keptSteps = 0);
    /// Keeps its relative paths pointing at the same files.
    void moveTo(const QString &newFolder);

    /// With `${scratch}`, `${scratch.catalog}` and `${scratch.schema}` replaced, in values and keys.
    [[nodiscard]] Scenario expanded() const;
    [[nodiscard]] bool usesScratch() const { return !expanded().meansTheSameAs(*this); }
    /// Its first run and then the same again, without more data and without its further runs.
    [[nodiscard]] Scenario twice() const;

    /// The first run, and those of `then`.
    [[nodiscard]] qsizetype stepCount() const;
    [[nodiscard]] QString name() const { return own[u"name"].text(); }
    /// The key of what it runs: from `job`, `task` or `pipeline`.
    [[nodiscard]] QString job() const;
    [[nodiscard]] bool runsPipelineAlone() const { return own[u"pipeline"].hasValue(); }
    /// A job and a pipeline may have the same key.
    [[nodiscard]] bool runsTheSameAs(const Scenario &other) const
    {
        return job() == other.job() && runsPipelineAlone() == other.runsPipelineAlone();
    }
    /// From `task`: the key of the task under test, then that of its loop body if it is named.
    [[nodiscard]] QStringList taskUnderTest() const { return own[u"task"].text().split(u'.').mid(1); }
    [[nodiscard]] QString target() const { return at({u"target"_s}).text(); }
    [[nodiscard]] TextMap variables() const;

    /// Compares what the scenarios themselves say.
    bool operator==(const Scenario &other) const;
    /// Compares their defaults too.
    [[nodiscard]] bool meansTheSameAs(const Scenario &other) const;
    /// Likewise, but for their names and what they ask and expect of the run.
    [[nodiscard]] bool runsLike(const Scenario &other) const;
};

/// Where a scenario has the keys of the run with that number: at its top for 0, and otherwise in an entry of `then`.
[[nodiscard]] JsonPath stepField(qsizetype step);

/// The keys of a scenario or of defaults, with each relative path made to start at `to` instead of `from`.
[[nodiscard]] yaml::Node withPathsMoved(yaml::Node keys, const QString &from, const QString &to);

} // namespace flowbench
