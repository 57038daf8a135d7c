// A broker, and a folder of files to import into it and export from it.
#pragma once

#include "core/teaching/session/transfers.h"
#include "tests/support/rig.h"

namespace minikafka::testing {

class Office {
public:
    Rig rig;
    Scratch files;
    DiskFileSystem journalDisk; ///< The faults of the rig's disk do not reach it.
    Transfers transfers{journalDisk, rig.clock, [this] { changed(); }};
    std::function<void()> changed = [] {};

    /// FILE stands for `name` among the files.
    std::string run(const std::string& line, const std::string& name = {});
    /// Imports into a new topic. Answers with "key value" for each record, or with the error.
    std::string import(const std::string& name, const std::string& content, const std::string& options = {});

private:
    int m_topics = 0;
};

/// The same text as different editors and systems save it.
[[nodiscard]] std::vector<std::string> asSaved(const std::string& text);
/// Single quotes stand for double ones, which moc misreads in a raw string.
[[nodiscard]] std::string q(std::string_view text);

} // namespace minikafka::testing
