#include "core/kafka/partition/topic_folder.h"

#include "core/kafka/api/limits.h"

#include <algorithm>

namespace minikafka {
namespace {

bool isDeviceOnWindows(const std::string& topic)
{
    const std::string stem = lowerCased(topic.substr(0, topic.find('.')));
    const bool isPort
        = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) && isDigit(stem.back());
    return isPort || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

} // namespace

std::string folderNameFor(const std::string& topic, int attempt)
{
    attempt += topic.ends_with('.') || isDeviceOnWindows(topic) ? 1 : 0;
    return attempt == 0 ? topic : concat("+", topic, "+", attempt == 1 ? "" : concat(attempt));
}

std::string topicNameOf(const Path& folder)
{
    std::string name = folder.filename().string();
    const std::size_t end = name.rfind('+');
    if (!name.starts_with('+') || end == 0 || !std::ranges::all_of(name.substr(end + 1), isDigit))
        return name;
    const std::string topic = name.substr(1, end - 1);
    return checkTopicName(topic) ? topic : name;
}

} // namespace minikafka
