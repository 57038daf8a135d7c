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
    std::optional<TimestampMs> timestamp = {}; ///< Only exported rows have these three.
    std::optional<int> partition = {};
    int partitionCount = 1; ///< Of the topic that the row was exported from, if the row says so.
};

/// How a reader has understood the file. The user can check this before the import.
struct Interpretation {
    Format format = Format::Lines;
    std::string description;
    std::vector<std::string> columns = {};
    std::string keyColumn = {};
};

class RowReader {
public:
    static Result<std::unique_ptr<RowReader>> open(const ImportOptions& options);
    /// Returns nothing if the file cannot be read, or if its format is unclear.
    [[nodiscard]] static std::optional<Format> formatOf(const ImportOptions& options);
    virtual ~RowReader() = default;

    /// Returns nothing at the end of the file. An error names the line.
    virtual Result<std::optional<Row>> next() = 0;
    /// Starts the second pass. The reader keeps what it learned in the first, such as which columns hold only numbers.
    Result<void> rewind();

    [[nodiscard]] virtual Interpretation interpretation() const = 0;
    [[nodiscard]] double share() const { return m_text->share(); }

protected:
    /// Called before each pass, at the start of the text.
    virtual Result<void> begin() { return {}; }
    [[nodiscard]] TextReader& text() const { return *m_text; }

private:
    std::unique_ptr<TextReader> m_text;
};

/// The base of the formats that have one record on each line.
class LineReader : public RowReader {
public:
    Result<std::optional<Row>> next() final;

protected:
    /// Returns nothing for a line that holds no record.
    virtual Result<std::optional<Row>> rowOf(std::string_view line, std::int64_t number) = 0;
};

// Each of these readers has its own file.
[[nodiscard]] std::unique_ptr<RowReader> makeJsonReader(const ImportOptions& options);
[[nodiscard]] std::unique_ptr<RowReader> makeCsvReader(const ImportOptions& options);
[[nodiscard]] std::unique_ptr<RowReader> makeKeyValueReader(const ImportOptions& options);
/// Whether the line surely comes from Kafka's console consumer.
[[nodiscard]] bool isConsoleConsumerLine(std::string_view line);

/// The error for a key that names none of the `columns`.
[[nodiscard]] std::string noSuchColumn(std::string_view key, std::string_view noun,
                                       const std::vector<std::string>& columns);

} // namespace minikafka::transfer
