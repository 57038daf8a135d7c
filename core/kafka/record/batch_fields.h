// Splits a batch into its fields for display: which bytes belong to each field, and what they mean.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace minikafka {

struct BatchField {
    enum class Kind { Place, Length, Checksum, Time, Key, Value, Other };

    std::size_t position = 0;
    std::size_t size = 0;
    Kind kind = Kind::Other;
    std::string name;
    std::string meaning;
};

/// Returns the fields that start in the first `maxBytes` of `batch`, in order and with no gaps. The batch may be
/// damaged: the bytes that cannot be decoded become one last field.
[[nodiscard]] std::vector<BatchField> fieldsOf(std::string_view batch, std::size_t maxBytes);

} // namespace minikafka
