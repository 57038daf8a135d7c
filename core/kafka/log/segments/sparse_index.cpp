#include "core/kafka/log/segments/sparse_index.h"

#include "core/base/io/files.h"
#include "core/kafka/record/bytes.h"

#include <algorithm>
#include <ranges>

namespace minikafka {

void SparseIndex::reset(std::int64_t stored)
{
    m_file.reset();
    m_stored = stored;
    m_waiting = {};
    m_needsCut = stored == 0;
    m_pageKeys.clear();
}

void SparseIndex::add(Entry entry)
{
    if (m_kind == Kind::Offsets)
        putInt(m_waiting, static_cast<std::int32_t>(entry.key));
    else
        putInt(m_waiting, entry.key);
    putInt(m_waiting, entry.value);
}

void SparseIndex::cutTo(std::int64_t count)
{
    m_needsCut = m_needsCut || count < m_stored;
    m_stored = std::min(m_stored, count);
    m_waiting.resize(static_cast<std::size_t>((count - m_stored) * entryBytes()));
    m_pageKeys.clear();
}

void SparseIndex::write()
{
    if (m_waiting.empty() || !openFile() || (m_needsCut && !m_file->truncate({m_stored * entryBytes()})))
        return;
    m_needsCut = !m_file->append(m_waiting);
    if (m_needsCut)
        return;
    m_stored = count();
    m_waiting = std::string();
}

Result<bool> SparseIndex::rewrite()
{
    const bool differs = readWhole(m_disk, m_path, std::ssize(m_waiting)) != m_waiting;
    if (auto written = differs ? writeFile(m_disk, m_path, m_waiting, Durability::Written) : Result<void>{}; !written)
        return fail(written.error());
    reset(count());
    m_waiting.shrink_to_fit();
    m_needsCut = false;
    return differs;
}

Result<std::optional<std::pair<std::int64_t, SparseIndex::Entry>>> SparseIndex::floor(std::int64_t key)
{
    constexpr std::int64_t pageEntries = 64;
    // Two binary searches: first for the page, then inside it.
    std::int64_t page = 0;
    std::int64_t pastPage = (count() + pageEntries - 1) / pageEntries;
    m_pageKeys.resize(static_cast<std::size_t>(pastPage));
    while (pastPage - page > 1) {
        const std::int64_t middle = (page + pastPage) / 2;
        auto& firstKey = m_pageKeys[static_cast<std::size_t>(middle)];
        if (!firstKey) {
            const auto first = bytesOf(middle * pageEntries, 1);
            if (!first)
                return fail(first.error());
            firstKey = entryAt(*first, 0).key;
        }
        if (*firstKey <= key)
            page = middle;
        else
            pastPage = middle;
    }

    const auto bytes = bytesOf(page * pageEntries, pageEntries);
    if (!bytes)
        return fail(bytes.error());
    const auto numbers = std::views::iota(0, static_cast<int>(std::ssize(*bytes) / entryBytes()));
    const auto isNotLater = [&](int number) { return entryAt(*bytes, number).key <= key; };
    const std::int64_t found = std::ranges::partition_point(numbers, isNotLater) - numbers.begin() - 1;
    if (found < 0)
        return std::nullopt;
    return std::pair((page * pageEntries) + found, entryAt(*bytes, found));
}

Result<std::vector<SparseIndex::Entry>> SparseIndex::entries(std::int64_t first, std::int64_t most)
{
    const auto bytes = bytesOf(first, most);
    if (!bytes)
        return fail(bytes.error());
    std::vector<Entry> found;
    found.reserve(bytes->size() / static_cast<std::size_t>(entryBytes()));
    for (std::int64_t number = 0; number < std::ssize(*bytes) / entryBytes(); ++number)
        found.push_back(entryAt(*bytes, number));
    return found;
}

Result<void> SparseIndex::openFile()
{
    return m_file ? Result<void>{} : assignOrFail(m_file, m_disk.open(m_path, OpenMode::Existing));
}

Result<std::string> SparseIndex::bytesOf(std::int64_t first, std::int64_t most)
{
    const std::int64_t end = std::min(first + most, count());
    Result<std::string> bytes;
    if (const std::int64_t wanted = (std::min(end, m_stored) - first) * entryBytes(); wanted > 0) {
        bytes = openFile().then([&] { return readPart(*m_file, {first * entryBytes()}, wanted); });
        if (!bytes || std::ssize(*bytes) < wanted)
            return fail(ErrorCode::Corrupt, m_path.filename().string() + " cannot be read.");
    }
    if (const std::int64_t from = std::max(first, m_stored); end > from)
        bytes->append(m_waiting, static_cast<std::size_t>((from - m_stored) * entryBytes()),
                      static_cast<std::size_t>((end - from) * entryBytes()));
    return bytes;
}

SparseIndex::Entry SparseIndex::entryAt(std::string_view bytes, std::int64_t number) const
{
    const auto entry
        = bytes.substr(static_cast<std::size_t>(number * entryBytes()), static_cast<std::size_t>(entryBytes()));
    return {m_kind == Kind::Offsets ? intAt<std::int32_t>(entry, 0) : intAt<std::int64_t>(entry, 0),
            intAt<std::int32_t>(entry, entry.size() - sizeof(std::int32_t))};
}

} // namespace minikafka
