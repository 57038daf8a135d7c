// The pieces are log.jsonl and offsets.json.
#include "core/kafka/log/plain/offsets_file.h"
#include "core/kafka/record/record_json.h"
#include "tests/fuzz/memory_session.h"
#include "tests/fuzz/target.h"
#include "tests/kafka/support/log_rig.h"
#include "tests/kafka/support/scratch.h"

namespace minikafka::fuzz {
namespace {

void checkOffsetsFile(FileSystem& disk, const std::string& content)
{
    writeFile(disk, "/offsets.json", content);
    OffsetsFile file(disk, "/offsets.json", [](const std::string&) {});
    if (!file.load())
        return;
    const CommittedOffsets loaded = file.offsets();
    require(file.store(loaded, Durability::Written) && file.load() && file.offsets() == loaded,
            "commits are stored as they were read");
}

bool openPlainLog(std::string_view input)
{
    const Inputs pieces = piecesOf(input);
    testing::MemoryDisk disk;
    checkOffsetsFile(disk, pieces.back());
    writeFile(disk, "/log.jsonl", pieces.front());
    bool isSound = true;
    const auto open = [&] { return PlainLog::open(disk, "/log.jsonl", [&](const std::string&) { isSound = false; }); };
    auto log = open();
    if (!log)
        return false;

    auto records = readAll(**log);
    for (const Record& record : records) {
        std::string line;
        appendRecordJson(line, record.offset, record.timestamp, record.payload);
        require(parseRecordJson(line) == record, "a record is written as it was read");
    }
    require((*log)->offsetForTime(5).has_value(), "a time can be looked up");
    const Payload payload{"new", "1"};
    if (const auto appended = testing::appendTo(**log, {&payload, 1}, 7))
        records.push_back({appended->offsets.first, 7, payload});
    log = open();
    require(log && readAll(**log) == records, "an append and a restart lose nothing");
    return isSound;
}

Inputs plainSeeds()
{
    const std::string lines = testing::readFile(testing::fixture("format-1/orders/log.jsonl"));
    return {joinedPieces({lines, "{\n  \"analytics\": 2\n}\n"}), testing::asUtf16(testing::logLines(2)),
            "\xEF\xBB\xBF" + testing::logLine(0) + "\r\n" + testing::logLine(5),
            testing::readFile(testing::fixture("reference-folder/values/log.jsonl")).substr(0, 2'000)};
}

} // namespace

const Target plainLog{"plain-log", openPlainLog, plainSeeds};

} // namespace minikafka::fuzz
