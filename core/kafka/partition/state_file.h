// The controller's small files. Each is one JSON object with a format version, and is always replaced as a whole.
#pragma once

#include "core/base/io/files.h"
#include "core/base/json/tree.h"
#include "core/kafka/api/broker_set.h"

namespace minikafka {

class StateFile {
public:
    /// Fails with NotFound, with Corrupt if the file is damaged, and with Unavailable if its format is newer.
    static Result<StateFile> load(FileSystem& disk, const Path& path);
    /// Writes the format version, and then `members`.
    static Result<void> store(FileSystem& disk, const Path& path, const json::TreeObject& members,
                              Durability durability);
    /// The form in which brokers() reads a set of brokers.
    [[nodiscard]] static json::TreeArray listOf(BrokerSet set);

    // If the JSON member is missing or has another type, these getters return nothing, false or an empty list.
    [[nodiscard]] std::optional<std::int64_t> number(const std::string& name, std::int64_t lowest,
                                                     std::int64_t highest) const;
    [[nodiscard]] bool isTrue(const std::string& name) const;
    [[nodiscard]] BrokerSet brokers(const std::string& name) const;
    [[nodiscard]] std::vector<StateFile> objects(const std::string& name) const;

private:
    explicit StateFile(json::Tree tree) : m_tree(std::move(tree)) {}

    json::Tree m_tree;
};

} // namespace minikafka
