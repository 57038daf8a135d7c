// What kafka-console-consumer.sh prints with print.key=true: on each line a key, a tab and a value.
//
//     CreateTime:1798171523602 <tab> Partition:2 <tab> Offset:7 <tab> source:web <tab> user-1 <tab> {"amount":42}
//
// The fields before the key are there if they were asked for. The word null stands for no key, or no value.
#include "core/adapters/transfer/row_reader.h"
#include "core/kafka/api/limits.h"

namespace minikafka::transfer {
namespace {

NullableBytes bytesOrNull(std::string_view text)
{
    return text == "null" ? std::nullopt : NullableBytes(text);
}

/// Removes the first field and its tab.
std::string_view takeField(std::string_view& line)
{
    const auto field = line.substr(0, line.find('\t'));
    line.remove_prefix(std::min(field.size() + 1, line.size()));
    return field;
}

/// If the first field is `label` and a number, such as Offset:7, removes the field and returns the number.
std::optional<std::int64_t> takeNumber(std::string_view& line, std::string_view label)
{
    const std::size_t tab = line.find('\t');
    const auto number = line.starts_with(label) && tab != std::string_view::npos
                            ? toInteger(line.substr(0, tab).substr(label.size()))
                            : std::nullopt;
    if (number)
        takeField(line);
    return number;
}

struct RecordMetadata {
    std::optional<TimestampMs> timestamp;
    std::optional<std::int64_t> partition;
    bool isGiven = false;
};

RecordMetadata takeMetadata(std::string_view& line)
{
    const std::size_t length = line.size();
    RecordMetadata metadata;
    for (const char* label : {"CreateTime:", "LogAppendTime:"})
        metadata.timestamp = metadata.timestamp ? metadata.timestamp : takeNumber(line, label);
    if (line.starts_with("NO_TIMESTAMP\t")) {
        takeField(line);
        metadata.timestamp = noTimestamp;
    }
    metadata.partition = takeNumber(line, "Partition:");
    for (const char* label : {"Offset:", "Delivery:", "Epoch:"})
        takeNumber(line, label);
    metadata.isGiven = line.size() < length;
    return metadata;
}

/// Reads `name:value,name:value`. A comma with no colon after it belongs to a value.
std::optional<std::vector<Header>> headersIn(std::string_view field)
{
    constexpr std::size_t longest = std::size_t(1) << 20U;
    std::vector<Header> headers;
    if (field == "NO_HEADERS")
        return headers;
    for (const std::string& part : splitAt(field.size() > longest ? "" : field, ',')) {
        if (const std::size_t colon = part.find(':'); colon != std::string::npos)
            headers.push_back({part.substr(0, colon), part.substr(colon + 1)});
        else if (headers.empty())
            return std::nullopt;
        else
            headers.back().value = concat(headers.back().value.value_or(""), ",", part);
    }
    for (Header& header : headers)
        header.value = bytesOrNull(header.value.value_or(""));
    return headers;
}

class KeyValueReader final : public LineReader {
public:
    [[nodiscard]] Interpretation interpretation() const override
    {
        return {Format::KeyValue, concat("lines of Kafka's console consumer, with ", m_hasHeaders ? "headers, " : "",
                                         m_hasKeys ? "a key, a tab and a value" : "no key")};
    }

private:
    Result<std::optional<Row>> rowOf(std::string_view line, std::int64_t number) override
    {
        const bool isSummary = line.starts_with("Processed a total of ") && line.ends_with(" messages");
        if (line.find('\t') == std::string_view::npos && (trimmed(line).empty() || isSummary))
            return std::nullopt;
        const RecordMetadata metadata = takeMetadata(line);
        if (metadata.timestamp.value_or(0) < noTimestamp || metadata.partition.value_or(0) < 0
            || metadata.partition >= limits::maxPartitionsInTopic)
            return badRow(number, "Its time or its partition is out of range.");
        if (!std::exchange(m_hasShape, true)) { // The first line decides for all, since a value may hold tabs too.
            const auto tabs = std::ranges::count(line, '\t');
            m_hasHeaders = line.starts_with("NO_HEADERS\t") || (tabs > 1 && headersIn(line.substr(0, line.find('\t'))));
            m_hasKeys = tabs > (m_hasHeaders ? 1 : 0) || (!metadata.isGiven && !m_hasHeaders);
        }
        if (std::ranges::count(line, '\t') < int(m_hasHeaders) + int(m_hasKeys))
            return badRow(number,
                          "It lacks a tab before its value. A value that has line breaks cannot be read in this "
                          "format: copy such a topic with kcat -J.");

        Row row{number, {}, metadata.timestamp, metadata.partition};
        auto headers = m_hasHeaders ? headersIn(takeField(line)) : std::vector<Header>{};
        if (!headers)
            return badRow(number, "Its headers should look like name:value, or be NO_HEADERS.");
        const auto key = m_hasKeys ? bytesOrNull(takeField(line)) : std::nullopt;
        row.payload = {options().key == "" ? std::nullopt : key, bytesOrNull(line), std::move(*headers)};
        return row;
    }

    bool m_hasShape = false;
    bool m_hasHeaders = false;
    bool m_hasKeys = true;
};

} // namespace

bool isConsoleConsumerLine(std::string_view line)
{
    if (takeMetadata(line).isGiven || line.starts_with("NO_HEADERS\t") || line.starts_with("null\t"))
        return true;
    const auto key = takeField(line);
    return !key.ends_with(':') && !key.ends_with(',') && !key.ends_with('[')
           && (line.starts_with('{') || line.starts_with('[')) && !json::findError(line);
}

std::unique_ptr<RowReader> makeKeyValueReader()
{
    return std::make_unique<KeyValueReader>();
}

} // namespace minikafka::transfer
