// A batch taken apart for showing: which bytes are which field, and what each says.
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

    bool operator==(const BatchField&) const = default;
};

/// The fields that start in the first `maxBytes` of `batch`, in order and with no byte left out. Any bytes will do:
/// what cannot be made sense of comes as one last field.
[[nodiscard]] std::vector<BatchField> fieldsOf(std::string_view batch, std::size_t maxBytes);

} // namespace minikafka
