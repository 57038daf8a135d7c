#include "core/adapters/transfer/options.h"

#include "core/base/text/text.h"

namespace minikafka::transfer {
namespace {

constexpr auto separators = std::to_array<std::pair<char, std::string_view>>(
    {{',', "comma"}, {';', "semicolon"}, {'\t', "tab"}, {'|', "bar"}});

} // namespace

std::optional<Format> findFormat(std::string_view name)
{
    const std::string plain = lowerCased(name.substr(name.starts_with('.') ? 1 : 0));
    if (plain == "json" || plain == "jsonl" || plain == "ndjson" || plain == "json-lines")
        return Format::Json;
    if (plain == "csv" || plain == "tsv")
        return Format::Csv;
    if (plain == "key-value")
        return Format::KeyValue;
    return plain == "lines" || plain == "text" || plain == "plain" ? std::optional(Format::Lines) : std::nullopt;
}

std::optional<char> findSeparator(std::string_view name)
{
    for (const auto& [separator, word] : separators) {
        if (name == std::string_view(&separator, 1) || equalsIgnoringCase(name == "\\t" ? "tab" : name, word))
            return separator;
    }
    return std::nullopt;
}

std::string nameOfSeparator(char separator)
{
    for (const auto& [known, word] : separators) {
        if (known == separator)
            return std::string(word);
    }
    return {separator};
}

} // namespace minikafka::transfer
