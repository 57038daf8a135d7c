#include "tests/fuzz/target.h"

#include "core/kafka/record/bytes.h"
#include "core/kafka/record/record_batch.h"
#include "tests/kafka/support/scratch.h"

#include <array>

namespace minikafka::fuzz {
namespace {

constexpr std::string_view pieceMark = "\n~~~\n";

} // namespace

std::span<const Target* const> targets()
{
    static constexpr std::array all{&kafkaRequests, &httpRoutes, &commands,       &dataFolder,
                                    &segments,      &batches,    &plainLog,       &imports,
                                    &lessons,       &httpGuard,  &clientSettings, &kafkaMessages};
    return all;
}

Inputs findingsOf(const Target& target)
{
    Inputs inputs;
    std::error_code none;
    for (const auto& file : std::filesystem::directory_iterator(testing::fixture("fuzz") / target.name, none))
        inputs.push_back(testing::readFile(file.path()));
    return inputs;
}

void require(bool holds, std::string_view promise)
{
    if (!holds)
        qFatal("Broken: %s", std::string(promise).c_str());
}

std::string joinedPieces(const Inputs& pieces)
{
    std::string input;
    for (const std::string& piece : pieces)
        input.append(&piece == pieces.data() ? "" : pieceMark).append(piece);
    return input;
}

Inputs piecesOf(std::string_view input)
{
    Inputs pieces;
    for (auto end = input.find(pieceMark); end != std::string_view::npos; end = input.find(pieceMark)) {
        pieces.emplace_back(input.substr(0, end));
        input.remove_prefix(end + pieceMark.size());
    }
    pieces.emplace_back(input);
    return pieces;
}

std::string withChecksums(std::string bytes)
{
    for (std::size_t at = 0; at + BatchHeader::bytes <= bytes.size();) {
        const auto rest = std::string_view(bytes).substr(at);
        const std::int64_t size = BatchHeader::read(rest).sizeBytes();
        if (size < std::int64_t(BatchHeader::bytes) || size > std::ssize(rest))
            break;
        setIntAt(bytes, at + BatchHeader::checksumStart - 4, checksumOf(rest.substr(0, std::size_t(size))));
        at += std::size_t(size);
    }
    return bytes;
}

} // namespace minikafka::fuzz
