// The input is one batch, as a producer sends it or a segment holds it. Its length and checksum are put right.
#include "core/kafka/protocol/batch_check.h"
#include "core/kafka/record/batch_fields.h"
#include "core/kafka/record/commit_record.h"
#include "core/kafka/record/record_json.h"
#include "tests/fuzz/memory_session.h"
#include "tests/fuzz/target.h"
#include "tests/kafka/support/log_rig.h"
#include "tests/support/kafka_client.h"

namespace minikafka::fuzz {
namespace {

void checkPayload(const Payload& payload)
{
    if (const auto commit = decodeCommit(payload))
        require(decodeCommit(encodeCommit(*commit)) == commit, "a commit is written as it was read");
    const std::string value = payload.value.value_or("");
    if (const auto assigned = group::decodeAssignment(value))
        require(group::decodeAssignment(group::encodeAssignment(*assigned)) == assigned, "so is an assignment");
    if (const auto wanted = group::decodeSubscription(value))
        require(group::decodeSubscription(group::encodeSubscription(*wanted)) == wanted, "and a subscription");
}

bool storeBatch(std::string_view input)
{
    std::size_t covered = 0;
    for (const BatchField& field : fieldsOf(input, input.size())) {
        require(field.position == covered, "fields follow each other");
        covered += field.size;
    }
    require(covered == input.size(), "the fields cover the batch");
    if (input.size() < BatchHeader::bytes)
        return false;

    std::string batch = testing::withHeader(std::string(input), [](BatchHeader&) {});
    if (!BatchHeader::read(batch).isPlausible())
        return false;
    std::vector<Payload> sent;
    const auto unpacked = forEachRecord(batch, [&](const RecordView& record) {
        checkPayload(sent.emplace_back(record.payload()));
        return true;
    });
    if (wire::BatchCheck(8, 1'000'000, maxUnpackedBytes)(batch, {}).code != wire::Code::None)
        return false;

    require(unpacked.has_value(), "a batch that a broker accepts can be unpacked");
    const testing::LogRig rig({});
    require(rig.log->appendAsLeader(batch).has_value(), "and stored");
    const auto stored = readAll(*rig.log);
    require(std::ranges::equal(stored, sent, {}, &Record::payload), "and read back the same");
    return true;
}

Inputs batchSeeds()
{
    Inputs seeds;
    for (const Codec codec : {Codec::None, Codec::Gzip, Codec::Snappy, Codec::Lz4, Codec::Zstd}) {
        for (const Payload& payload : {Payload{"k", "{\"a\":1}", {{"h", "x"}}}, Payload{},
                                       encodeCommit({"g", "t", 1, CommittedOffset{8, "m"}, 5}),
                                       Payload{{}, group::encodeSubscription({{"t"}, {{"t", 1}}, 3})},
                                       Payload{{}, group::encodeAssignment({{"t", 1}})}})
            seeds.push_back(testing::batchOf({5, 9}, payload, codec, {1, 0}));
    }
    return seeds;
}

} // namespace

const Target batches{"batches", storeBatch, batchSeeds};

} // namespace minikafka::fuzz
