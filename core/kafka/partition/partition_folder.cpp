#include "core/kafka/partition/partition_folder.h"

#include "core/base/text/text.h"

namespace minikafka {

Path brokerFolderOf(const Path& topicFolder, int broker)
{
    return topicFolder / concat("broker-", broker);
}

Path controllerFolderOf(const Path& topicFolder)
{
    return topicFolder / "controller";
}

Path partitionFolderOf(const Path& brokerFolder, std::string_view topic, int partition)
{
    return brokerFolder / concat(topic, "-", partition);
}

Path findPartitionFolder(FileSystem& disk, const Path& topicFolder, int broker, int partition)
{
    const Path parent = brokerFolderOf(topicFolder, broker);
    const std::string ending = concat("-", partition);
    Path usual = partitionFolderOf(parent, topicFolder.filename().string(), partition);
    if (disk.state(usual))
        return usual;
    auto names = disk.list(parent).value_or(std::vector<std::string>{});
    std::erase_if(names, [&](const std::string& it) { return !it.ends_with(ending); });
    return names.size() == 1 ? parent / names.front() : usual;
}

} // namespace minikafka
