#include "core/base/io/disk_file_system.h"

#include <algorithm>
#include <thread>

namespace minikafka {
namespace {

class DiskFile final : public File {
public:
    DiskFile(const Path& path, DiskCalls& calls) : m_file(path, calls), m_calls(calls) {}
    DiskFile(const DiskFile&) = delete;
    DiskFile& operator=(const DiskFile&) = delete;
    ~DiskFile() override { m_calls.others += m_file.isOpen() ? 1 : 0; }

    /// A file that we may not write is opened for reading.
    Result<void> open(OpenMode mode)
    {
        ++m_calls.others;
        m_writable = m_file.open(RawFile::Access::Append, mode);
        if (m_writable || mode == OpenMode::StartEmpty || m_writable.error().code != ErrorCode::ReadOnly)
            return m_writable;
        ++m_calls.others;
        return m_file.open(RawFile::Access::Read, OpenMode::Existing) ? Result<void>{} : m_writable;
    }

    Result<std::size_t> read(FilePosition position, std::span<char> buffer) override
    {
        return m_file.read(position, buffer);
    }
    Result<void> append(std::string_view bytes) override
    {
        return checkWritable().then([&] { return m_file.append(bytes); });
    }
    Result<void> truncate(FilePosition end) override
    {
        ++m_calls.others;
        return checkWritable().then([&] { return m_file.truncate(end); });
    }
    Result<void> sync() override { return m_file.sync(); }
    Result<FileState> state() override
    {
        ++m_calls.others;
        return m_file.state();
    }

private:
    /// It asks again each time, because the user may have changed the file's permissions.
    Result<void> checkWritable()
    {
        return m_writable ? m_writable : open(OpenMode::Existing).then([this] { return m_writable; });
    }

    RawFile m_file;
    DiskCalls& m_calls;
    Result<void> m_writable;
};

/// The lock ends when the file is closed.
struct LockedFile final : FileLock, RawFile {
    using RawFile::RawFile;
};

} // namespace

Result<std::shared_ptr<RawFile>> RawFile::create(const Path& path, DiskCalls& calls)
{
    auto file = std::make_shared<RawFile>(path, calls);
    if (const auto opened = file->open(Access::Write, OpenMode::CreateIfMissing); !opened)
        return fail(opened.error());
    return file;
}

DiskFileSystem::DiskFileSystem()
    : m_files(
          [this](const Path& path, OpenMode mode) -> Result<std::unique_ptr<File>> {
              auto file = std::make_unique<DiskFile>(path, m_calls);
              if (const auto opened = file->open(mode); !opened)
                  return fail(opened.error());
              return file;
          },
          [](std::chrono::milliseconds time) { std::this_thread::sleep_for(time); })
{
}

Result<FileState> DiskFileSystem::state(const Path& path)
{
    ++m_calls.others;
    return os::state(path);
}

Result<std::vector<std::string>> DiskFileSystem::list(const Path& folder)
{
    auto names = os::list(folder);
    if (names)
        std::ranges::sort(*names);
    return names;
}

Result<void> DiskFileSystem::makeFolder(const Path& folder)
{
    return os::makeFolder(folder);
}

Result<void> DiskFileSystem::rename(const Path& from, const Path& to)
{
    ++m_calls.others;
    return m_files.rename(from, to, [&] { return os::rename(from, to); });
}

Result<void> DiskFileSystem::remove(const Path& path)
{
    ++m_calls.others;
    return m_files.remove(path, [&] { return os::remove(path); });
}

Result<void> DiskFileSystem::syncFolder(const Path& folder)
{
    m_calls.others += 2;
    ++m_calls.syncs;
    return os::syncFolder(folder);
}

Result<std::unique_ptr<FileLock>> DiskFileSystem::lock(const Path& path)
{
    auto held = std::make_unique<LockedFile>(path, m_calls);
    if (const auto locked
        = held->open(RawFile::Access::Write, OpenMode::CreateIfMissing).then([&] { return held->lock(); });
        !locked)
        return fail(locked.error());
    return held;
}

} // namespace minikafka
