#pragma once

#include "core/common/base/secret_text.h"
#include "core/results/history/bundle_code.h"

namespace flowbench {

class Database;

[[nodiscard]] KeptFiles withoutSecrets(KeptFiles files, const SecretRedactor &secrets);

/// The files of kept runs, in the history's database. Each content is stored once. A bundle's code is stored in parts,
/// which runs share, so a run of unchanged code adds a row for each part and none for each file.
class FileStore {
public:
    explicit FileStore(Database &database) : m_database(database) {}

    /// `owner` is the id of a run or of a part.
    [[nodiscard]] Result<> add(const QString &owner, const KeptFiles &files);
    [[nodiscard]] Result<> addCode(const QString &run, const BundleCode &code, const SecretRedactor &secrets);
    /// Returns the run's own files and those of its code, if their paths start with `prefix`.
    [[nodiscard]] Result<KeptFiles> files(const QString &run, const QString &prefix);
    [[nodiscard]] Result<TextMap> codeDigests(const QString &run);
    /// Returns the bytes that removing the run would free.
    [[nodiscard]] Result<qint64> ownBytes(const QString &run);
    [[nodiscard]] Result<> remove(const QStringList &runs);

private:
    [[nodiscard]] Result<> addPart(const QString &run, const BundleCode &part, const SecretRedactor &secrets);

    Database &m_database;
};

} // namespace flowbench
