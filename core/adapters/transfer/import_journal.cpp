#include "core/adapters/transfer/import_journal.h"

#include "core/base/io/files.h"
#include "core/kafka/record/crc32c.h"

#include <sstream>

namespace minikafka::transfer {

std::uint64_t fingerprintOf(const Payload& payload, std::uint64_t earlier)
{
    const auto add = [&earlier](const NullableBytes& bytes) {
        constexpr std::uint64_t prime = 0x100000001B3;
        earlier = (earlier * prime) + (bytes ? crc32c(*bytes) + (std::uint64_t(bytes->size() + 1) << 32U) : 0) + 1;
    };
    add(payload.key);
    add(payload.value);
    for (const Header& header : payload.headers) {
        add(header.key);
        add(header.value);
    }
    return earlier;
}

std::optional<ImportProgress> ImportJournal::load() const
{
    if (!disk.state(file))
        return std::nullopt;
    std::istringstream in(readWhole(disk, file, std::int64_t(1) << 20).value_or(""));
    ImportProgress progress;
    in >> progress.file.count >> progress.file.fingerprint >> progress.rows >> progress.witnessPartition
        >> progress.witnessOffset >> progress.witnessFingerprint;
    for (Offset end = 0; in >> end;)
        progress.ends.push_back(end);
    return progress;
}

Result<void> ImportJournal::store(const ImportProgress& progress) const
{
    std::string text
        = concat(progress.file.count, " ", progress.file.fingerprint, "\n", progress.rows, "\n",
                 progress.witnessPartition, " ", progress.witnessOffset, " ", progress.witnessFingerprint, "\n");
    for (const Offset end : progress.ends)
        append(text, end, "\n");
    const auto made = disk.makeFolder(file.parent_path());
    return made ? replaceFile(disk, file, text, Durability::Synced) : made;
}

void ImportJournal::remove() const
{
    std::ignore = disk.remove(file);
    std::ignore = disk.remove(file.parent_path()); // Only if it is empty.
}

} // namespace minikafka::transfer
