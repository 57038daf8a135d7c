// Which files are ours. A user may give us any folder as the data folder, even the one with their documents, and other
// programs also call their files log.jsonl or offsets.json. So a name is not enough: a folder is a topic only if what
// is in those files looks like a topic. We never change, move or remove any other file.
#pragma once

#include "core/base/io/file_system.h"

namespace minikafka {

/// Whether the folder holds a plain topic, which may be damaged.
[[nodiscard]] bool holdsPlainTopic(FileSystem& disk, const Path& folder);
/// Whether the folder's log.jsonl clearly belongs to another program: it holds JSON, but no record.
[[nodiscard]] bool holdsForeignLog(FileSystem& disk, const Path& folder);
/// Whether the folder holds the topic.json of a topic of segments, which may be damaged.
[[nodiscard]] bool holdsTopicSettings(FileSystem& disk, const Path& folder);

/// Whether `name` is a draft of `file`, or a copy of it that we have set aside, such as log.jsonl.torn-1.
[[nodiscard]] bool isCopyOf(std::string_view file, std::string_view name);

struct FolderContents {
    std::vector<Path> ownFiles;
    std::vector<Path> partitionFolders;
    std::vector<Path> foreign;
};

/// Classifies the entries in a broker's folder, or in the controller's folder, by their names.
[[nodiscard]] FolderContents contentsOf(FileSystem& disk, const Path& folder);

/// The error for a topic that would have to replace or move `file`.
[[nodiscard]] tl::unexpected<Error> isInTheWay(const Path& file);

} // namespace minikafka
