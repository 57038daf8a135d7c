// The controller's small files: one JSON object each, with a format version, replaced whole. People open them to look,
// so they are read however an editor has saved them.
#pragma once

#include "core/base/io/files.h"
#include "core/kafka/api/broker_set.h"

#include <map>
#include <optional>

namespace minikafka {

class StateFile {
public:
    /// Fails with NotFound, with Corrupt if it is not such a file, and with Unavailable if its format is newer.
    static Result<StateFile> load(FileSystem& disk, const Path& path);
    /// `members` is the inside of the object, less the version.
    static Result<void> store(FileSystem& disk, const Path& path, std::string_view members, Durability durability);

    // Each gives nothing for a member that is missing, or is something else.
    [[nodiscard]] std::optional<std::int64_t> number(const std::string& name, std::int64_t lowest,
                                                     std::int64_t highest) const;
    [[nodiscard]] bool isTrue(const std::string& name) const;
    [[nodiscard]] BrokerSet brokers(const std::string& name) const;
    [[nodiscard]] std::vector<StateFile> objects(const std::string& name) const;

private:
    explicit StateFile(std::string_view validText);
    [[nodiscard]] std::vector<std::string_view> elements(const std::string& name) const;

    std::map<std::string, std::string> m_members; ///< Names in lower case, and values as JSON.
};

} // namespace minikafka
