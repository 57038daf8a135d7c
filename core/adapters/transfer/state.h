// What the window shows of an import, an export or a search.
#pragma once

#include "core/adapters/transfer/options.h"
#include "core/kafka/record/record.h"

#include <memory>

namespace minikafka::transfer {

struct Progress {
    std::string doing; ///< Such as "Checking orders.csv".
    double share = 0;  ///< From 0 to 1.
    std::int64_t records = 0;
    bool hasAppended = false;
};

struct JobState {
    int number = 0; ///< Differs for each job.
    bool isRunning = false;
    std::string topic = {};
    Progress progress = {};
    std::string outcome = {}; ///< Set when the job has ended.
    bool hasFailed = false;
};

struct Hit {
    int partition = 0;
    Offset offset = 0;
    std::string key; ///< The key and the value are shortened for display.
    std::string value;
};

/// How a reader has understood the file. The user can check this before the import.
struct Interpretation {
    std::optional<Format> format = {};
    std::string description = {};
    std::vector<std::string> columns = {}; ///< The columns that could be the key.
    std::string keyColumn = {};
};

/// The first rows, as they would be imported.
struct Preview : Interpretation {
    struct Line {
        std::int64_t number = 0;
        std::string key;
        std::string value;
    };

    ImportOptions options;
    std::vector<Line> lines = {};
    std::string problem = {};
    bool hasTimes = false; ///< The rows have their own timestamps.
};

struct TransferState {
    JobState file; ///< The import or export.
    JobState search;
    std::shared_ptr<const std::vector<Hit>> hits;
    std::shared_ptr<const Preview> preview;
};

} // namespace minikafka::transfer
