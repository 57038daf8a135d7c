// Shortens a record to what a picture of a log needs.
#include "core/adapters/views/snapshot.h"
#include "core/base/text/byte_formats.h"
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"
#include "core/kafka/api/internal_records.h"

namespace minikafka {

RecordPreview previewOf(const Record& record, std::string_view topic, ByteFormats formats)
{
    const auto readable = readableRecord(topic, record.payload, true);
    formats = readable ? ByteFormats{} : formats;

    constexpr std::size_t shownBytes = 120;
    const auto& [key, value, headers] = readable ? *readable : record.payload;
    RecordPreview preview;
    preview.offset = record.offset;
    if (key) {
        preview.key = labelOfBytes(*key, shownBytes, formats.key);
        // Keys that differ by one in their last character, as user-1 and user-2 do, get neighbouring hashes.
        for (const char byte : *key)
            preview.keyHash = (preview.keyHash * 31U) + static_cast<unsigned char>(byte);
    }
    preview.valueKind = value && !isReadable(*value) ? ValueKind::Binary : kindOf(value);
    if (value) {
        preview.valueBytes = std::ssize(*value);
        preview.value = labelOfBytes(*value, shownBytes, formats.value);
    }
    return preview;
}

} // namespace minikafka
