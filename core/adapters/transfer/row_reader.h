// Turns a file into records, one at a time. An import reads it twice: once to check every row, and once to append.
#pragma once

#include "core/adapters/transfer/state.h"
#include "core/adapters/transfer/text_reader.h"
#include "core/base/json/json.h"
#include "core/base/json/write.h"

namespace minikafka::transfer {

inline constexpr std::size_t maxColumns = 16'384; ///< As in Excel.

struct Row {
    std::int64_t line = 0;
    Payload payload;
    std::optional<TimestampMs> timestamp = {}; ///< Only exported rows have these three.
    std::optional<int> partition = {};
    int partitionCount = 1; ///< Of the topic that the row was exported from, if the row says so.
};

class RowReader {
public:
    static Result<std::unique_ptr<RowReader>> open(const ImportOptions& options);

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
    [[nodiscard]] const ImportOptions& options() const { return m_options; }

private:
    ImportOptions m_options;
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
[[nodiscard]] std::unique_ptr<RowReader> makeJsonReader();
[[nodiscard]] std::unique_ptr<RowReader> makeCsvReader();
[[nodiscard]] std::unique_ptr<RowReader> makeKeyValueReader();
/// Whether the line surely comes from Kafka's console consumer.
[[nodiscard]] bool isConsoleConsumerLine(std::string_view line);

/// The error for a key that names none of the `columns`.
[[nodiscard]] std::string noSuchColumn(std::string_view key, std::string_view noun,
                                       const std::vector<std::string>& columns);

} // namespace minikafka::transfer
