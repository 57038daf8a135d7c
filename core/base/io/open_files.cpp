#include "core/base/io/open_files.h"

#include <cstdlib>
#include <optional>

namespace minikafka {

class OpenFiles::ReopeningFile final : public File {
public:
    ReopeningFile(OpenFiles& owner, const Path& where) : path(where.string()), m_owner(owner) {}
    ReopeningFile(const ReopeningFile&) = delete;
    ReopeningFile& operator=(const ReopeningFile&) = delete;
    ~ReopeningFile() override { retire(); }

    /// Makes sure that the file is open. That may close the least recently used one.
    Result<void> use(OpenMode mode = OpenMode::Existing)
    {
        if (isGone)
            return fail(ErrorCode::NotFound, path, " has been removed.");
        auto& recent = m_owner.m_recent;
        if (!m_place && recent.size() >= maxOpen)
            recent.back()->retire();
        if (m_place)
            recent.splice(recent.begin(), recent, *m_place);
        else
            m_place = recent.insert(recent.begin(), this);
        return real ? Result<void>{}
                    : m_owner.patiently([&] { return assignOrFail(real, m_owner.m_open(path, mode)); });
    }

    Result<std::size_t> read(FilePosition position, std::span<char> buffer) override
    {
        return use().then([&] { return real->read(position, buffer); });
    }
    Result<void> append(std::string_view bytes) override
    {
        return use().then([&] { return real->append(bytes); });
    }
    Result<void> truncate(FilePosition end) override
    {
        return use().then([&] { return real->truncate(end); });
    }
    Result<void> sync() override
    {
        return isGone ? Result<void>{} : use().then([&] { return real->sync(); });
    }
    Result<FileState> state() override
    {
        return use().then([&] { return real->state(); });
    }

    std::string path;
    std::unique_ptr<File> real; ///< Null while it is closed.
    bool isGone = false;

private:
    void retire()
    {
        real.reset();
        if (m_place)
            m_owner.m_recent.erase(*m_place);
        m_place.reset();
    }

    OpenFiles& m_owner;
    std::optional<std::list<ReopeningFile*>::iterator> m_place;
};

OpenFiles::~OpenFiles()
{
    if (!m_recent.empty())
        std::abort(); // That file would soon write into freed memory.
}

Result<std::unique_ptr<File>> OpenFiles::open(const Path& path, OpenMode mode)
{
    auto file = std::make_unique<ReopeningFile>(*this, path);
    if (const auto opened = file->use(mode); !opened)
        return fail(opened.error());
    return file;
}

Result<void> OpenFiles::rename(const Path& from, const Path& to, const Change& change)
{
    const auto moved = closeAt(from);
    auto done = from == to ? change() : remove(to, change);
    for (ReopeningFile* file : done ? moved : std::vector<ReopeningFile*>())
        file->path.replace(0, from.string().size(), to.string());
    return done;
}

Result<void> OpenFiles::remove(const Path& path, const Change& change)
{
    const auto closed = closeAt(path);
    auto done = patiently(change);
    for (ReopeningFile* file : closed)
        file->isGone = file->isGone || done;
    return done;
}

std::vector<OpenFiles::ReopeningFile*> OpenFiles::closeAt(const Path& path)
{
    const std::string start = path.string();
    std::vector<ReopeningFile*> closed;
    for (ReopeningFile* file : m_recent) {
        if (file->path.starts_with(start) && (file->path.size() == start.size() || file->path[start.size()] == '/')) {
            file->real.reset();
            closed.push_back(file);
        }
    }
    return closed;
}

Result<void> OpenFiles::patiently(const Change& change) const
{
    constexpr std::chrono::milliseconds longestPause{512}; // The pauses double, so together they take one second.
    auto done = change();
    for (std::chrono::milliseconds pause{1}; !done && done.error().code == ErrorCode::Locked; pause *= 2) {
        if (pause > longestPause) // To our callers, Locked would mean that another broker has the data folder.
            return fail(ErrorCode::Io, done.error().message, " If another program has it open, close it there.");
        m_sleep(pause);
        done = change();
    }
    return done;
}

} // namespace minikafka
