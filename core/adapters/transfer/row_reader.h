// Turns a file into records, one at a time. An import reads it twice: once to check every row, and once to append.
#pragma once

#include "core/adapters/transfer/options.h"
#include "core/adapters/transfer/text_reader.h"
#include "core/kafka/record/record.h"

#include <memory>

namespace minikafka::transfer {

struct Row {
    std::int64_t line = 0;
    Payload payload;
    std::optional<TimestampMs> timestamp = {}; ///< These come from an export.
    std::optional<int> partition = {};
    int partitionCount = 1; ///< Of the topic that it was in, as far as that is known.
};

/// What a reader has made of the file, for the user to check.
struct Reading {
    Format format = Format::Lines;
    std::string description;
    std::vector<std::string> columns = {};
    std::string keyColumn = {};
};

class RowReader {
public:
    static Result<std::unique_ptr<RowReader>> open(const ImportOptions& options);
    /// Nothing if the file cannot be read at all, or does not show its format.
    [[nodiscard]] static std::optional<Format> formatOf(const ImportOptions& options);
    virtual ~RowReader() = default;

    /// Nothing at the end of the file. An error names the line.
    virtual Result<std::optional<Row>> next() = 0;
    /// Starts again, knowing what the first reading has shown, such as which columns hold only numbers.
    Result<void> rewind();

    [[nodiscard]] virtual Reading reading() const = 0;
    [[nodiscard]] double share() const { return m_text->share(); }

protected:
    /// Called before each reading, at the start of the text.
    virtual Result<void> begin() { return {}; }
    [[nodiscard]] TextReader& text() const { return *m_text; }
    /// The next line, or an error if it is not text.
    [[nodiscard]] Result<std::string_view> takeTextLine() const;

private:
    std::unique_ptr<TextReader> m_text;
};

// Each is in a file of its own.
[[nodiscard]] std::unique_ptr<RowReader> makeJsonReader(const ImportOptions& options);
[[nodiscard]] std::unique_ptr<RowReader> makeCsvReader(const ImportOptions& options);
[[nodiscard]] std::unique_ptr<RowReader> makeKeyValueReader(const ImportOptions& options);
/// Whether only Kafka's console consumer would print such a line.
[[nodiscard]] bool isConsoleConsumerLine(std::string_view line);

/// The error for a key that names none of the `columns`.
[[nodiscard]] std::string noSuchColumn(std::string_view key, std::string_view noun,
                                       const std::vector<std::string>& columns);

} // namespace minikafka::transfer
