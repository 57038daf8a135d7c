// The benchmark's figures for the segments format. It works in the folder that it is given, and prints one
// "name value" a line.
#include "core/base/io/disk_file_system.h"
#include "core/base/io/virtual_clock.h"
#include "core/base/text/text.h"
#include "core/kafka/broker/broker.h"
#include "core/kafka/client/producer.h"

#include <QElapsedTimer>

#include <fstream>
#include <iostream>
#include <random>

#include <fcntl.h>
#include <unistd.h>

using namespace minikafka;

namespace {

constexpr int trials = 9;

template <class T>
void insist(const Result<T>& result)
{
    if (!result)
        qFatal("%s", result.error().message.c_str());
}

double secondsOf(const std::function<void()>& work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e9;
}

void print(std::string_view name, std::vector<double> values)
{
    std::sort(values.begin(), values.end());
    std::cout << name << ' ' << values[values.size() / 2] << '\n'
              << name << "_low " << values.front() << '\n'
              << name << "_high " << values.back() << '\n';
}

double residentMegabytes()
{
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * static_cast<double>(::sysconf(_SC_PAGESIZE)) / 1e6;
}

std::vector<Payload> orders(std::size_t count)
{
    std::vector<Payload> payloads;
    payloads.reserve(count);
    while (payloads.size() < count)
        payloads.push_back(
            {concat("user-", payloads.size() % 10), concat(R"({"amount":42,"note":")", std::string(77, 'x'), "\"}")});
    return payloads;
}

void measureFetching(FileSystem& disk, const Path& folder)
{
    constexpr Offset small = 10'000;
    constexpr Offset large = 10'000'000;
    constexpr int fetches = 20'000;
    VirtualClock clock;
    const auto open = [&] { return Broker::open(disk, clock, {folder}, [](const Event&) {}).value(); };
    auto broker = open();
    const auto grow = [&](const std::string& topic, Offset records) {
        broker->createTopic({}, topic, {TopicFormat::Segments}, [](const Result<void>& made) { insist(made); });
        for (Offset done = 0; done < records; done += 1'000) // In batches of ten.
            produceRecords(*broker, {}, {{topic}, orders(1'000), {1'250}},
                           [](const Result<RecordMetadata>& it) { insist(it); });
    };
    std::mt19937_64 random(std::random_device{}());
    const auto fetchAtRandom = [&](const std::string& topic, Offset end) {
        return secondsOf([&] {
            for (int i = 0; i < fetches; ++i) {
                const Offset offset = std::uniform_int_distribution<Offset>(0, end - 1)(random);
                broker->fetch({}, {.where = {topic}, .offset = offset}, [&](const Result<FetchResponse>& it) {
                    if (it.value().records.records().front().offset != offset)
                        qFatal("It fetched the wrong record.");
                });
            }
        });
    };

    grow("small", small);
    grow("large", large / 10);
    fetchAtRandom("large", large / 10);
    print("tenth_mb", {residentMegabytes()});
    grow("large", large - (large / 10));
    fetchAtRandom("large", large);
    print("whole_mb", {residentMegabytes()});

    broker.reset();
    print("open_ms", {1e3 * secondsOf([&] { broker = open(); })});
    std::vector<double> ratios;
    std::vector<double> micros;
    for (int trial = 0; trial < trials; ++trial) {
        const double seconds = fetchAtRandom("large", large);
        ratios.push_back(seconds / fetchAtRandom("small", small));
        micros.push_back(seconds / fetches * 1e6);
    }
    print("fetch_ratio", ratios);
    print("fetch_us", micros);
}

void measureAppending(FileSystem& disk, const Path& folder)
{
    constexpr int batches = 200;
    const std::vector<Payload> payloads = orders(8'600);
    std::string batch = packBatches(payloads, 0, {}).value().bytes;
    const auto appendAll = [&](int count, const std::function<Result<AppendResult>(SegmentedLog&)>& append) {
        insist(SegmentedLog::createFiles(disk, folder));
        const auto log = SegmentedLog::open(disk, folder, LogConfig(), true, [](const std::string&) {}).value();
        const double seconds = secondsOf([&] {
            for (int i = 0; i < count; ++i)
                insist(append(*log));
        });
        std::filesystem::remove_all(folder);
        return seconds / count;
    };
    const auto writeAll = [&] {
        const int file = ::open(folder.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0600);
        const double seconds = secondsOf([&] {
            for (int i = 0; i < batches; ++i) {
                if (::write(file, batch.data(), batch.size()) != std::ssize(batch))
                    qFatal("The disk is full.");
            }
        });
        ::close(file);
        std::filesystem::remove(folder);
        return seconds / batches;
    };

    std::vector<double> ratios;
    std::vector<double> rates;
    std::vector<double> fromRecords;
    for (int trial = 0; trial < trials; ++trial) {
        const double before = writeAll();
        const double ours = appendAll(batches, [&](SegmentedLog& log) { return log.appendAsLeader(batch); });
        const double bare = (before + writeAll()) / 2;
        ratios.push_back(bare / ours);
        rates.push_back(static_cast<double>(batch.size()) / ours / 1e6);
        fromRecords.push_back(bare / appendAll(batches / 10, [&](SegmentedLog& log) {
                                  std::string packed = packBatches(payloads, 0, {}).value().bytes;
                                  return log.appendAsLeader(packed);
                              }));
    }
    print("append_ratio", ratios);
    print("append_mb_s", rates);
    print("records_ratio", fromRecords);
}

void measureReplicating(FileSystem& disk, const Path& folder)
{
    constexpr int batches = 100;
    std::string batch = packBatches(orders(8'600), 0, {}).value().bytes;
    const auto appendTo = [&](int replicas) {
        VirtualClock clock;
        auto broker = Broker::open(disk, clock, {folder}, [](const Event&) {}).value();
        broker->createTopic({}, "t", {.format = TopicFormat::Segments, .replicas = replicas},
                            [](const Result<void>& made) { insist(made); });
        int acknowledged = 0;
        const double seconds = secondsOf([&] {
            for (int i = 0; i < batches; ++i)
                broker->produce({}, {"t", {{0, batch}}}, {},
                                [&](const Result<ProduceResponse>& it) { acknowledged += it ? 1 : 0; });
        });
        for (const ReplicaInfo& copy : broker->describeReplicas({"t"}))
            acknowledged -= copy.offsets.end == Offset(batches) * 8'600 ? 0 : 1;
        if (acknowledged != batches)
            qFatal("A batch was not acknowledged, or not copied.");
        broker.reset();
        std::filesystem::remove_all(folder);
        return seconds / batches;
    };

    std::vector<double> ratios;
    std::vector<double> rates;
    for (int trial = 0; trial < trials; ++trial) {
        const double before = appendTo(1);
        const double three = appendTo(3);
        ratios.push_back((before + appendTo(1)) / 2 / three);
        rates.push_back(static_cast<double>(batch.size()) / three / 1e6);
    }
    print("replicated_ratio", ratios);
    print("replicated_mb_s", rates);
}

} // namespace

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape): a benchmark that cannot run may as well abort.
{
    if (argc != 2)
        qFatal("usage: storage_bench EMPTY_FOLDER");
    DiskFileSystem disk;
    const Path folder = argv[1];
    measureFetching(disk, folder / "fetching");
    std::filesystem::remove_all(folder / "fetching");
    measureAppending(disk, folder / "appending");
    measureReplicating(disk, folder / "replicating");
    return 0;
}
