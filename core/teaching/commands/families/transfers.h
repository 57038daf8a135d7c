// Commands that import, export and search records. Each runs as a long job, and none is recorded.
#pragma once

#include "core/adapters/transfer/options.h"

#include <variant>

namespace minikafka::command {

struct Import {
    transfer::ImportOptions options;

    bool operator==(const Import&) const = default;
};
struct Export {
    transfer::ExportOptions options;

    bool operator==(const Export&) const = default;
};
struct Search {
    transfer::Query query;

    bool operator==(const Search&) const = default;
};
struct StopTransfer : std::monostate {};

using TransferActions = std::variant<Import, Export, Search, StopTransfer>;

} // namespace minikafka::command
