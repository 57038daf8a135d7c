// The system calls on files, for Windows.
#include "core/base/io/raw_file.h"

#include <QDir>

#include <algorithm>
#include <array>
#include <tuple>

#include <windows.h>

extern "C" LONG NTAPI RtlGetLastNtStatus(); // NOLINT(readability-identifier-naming): it is in ntdll, but in no header.

namespace minikafka {
namespace {

/// Others may read, write and delete a file that we have open, as on other systems. Students edit these files by hand.
constexpr DWORD shareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

HANDLE handleOf(std::intptr_t handle)
{
    return reinterpret_cast<HANDLE>(handle); // NOLINT(performance-no-int-to-ptr)
}

/// With this prefix, a path may be longer than 260 characters, and a name such as "con" or "a." means just a file.
std::wstring literally(const Path& path)
{
    const QString given = QString::fromStdString(path.string());
    QString full = QDir::cleanPath(QDir::current().absoluteFilePath(given));
    full = full.startsWith("//") ? "//?/UNC" + full.sliced(1) : "//?/" + full;
    return QDir::toNativeSeparators(full).toStdWString();
}

ErrorCode codeFor(DWORD number)
{
    switch (number) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_DIRECTORY: return ErrorCode::NotFound;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
    case ERROR_FILE_TOO_LARGE: return ErrorCode::DiskFull;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: return ErrorCode::ReadOnly;
    case ERROR_SHARING_VIOLATION:
    case ERROR_DELETE_PENDING: return ErrorCode::Locked;
    default: return ErrorCode::Io;
    }
}

/// A removed file keeps its name until the last program closes it. Windows reports that as "access is denied".
DWORD lastError()
{
    constexpr auto deletePending = static_cast<LONG>(0xC0000056);
    const DWORD number = GetLastError();
    return number == ERROR_ACCESS_DENIED && RtlGetLastNtStatus() == deletePending ? ERROR_DELETE_PENDING : number;
}

tl::unexpected<Error> cannot(const char* action, const Path& path, DWORD number = lastError())
{
    const std::string why = qt_error_string(static_cast<int>(number)).trimmed().toStdString();
    return fail(codeFor(number), "Cannot ", action, " ", path.string(), ": ", why, why.ends_with('.') ? "" : ".");
}

bool isFolder(const Path& path)
{
    const DWORD attributes = GetFileAttributesW(literally(path).c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

/// Opens a file or a folder for a moment. `handle` is INVALID_HANDLE_VALUE if that failed.
struct Opened {
    Opened(const Path& path, DWORD access, DWORD flags = FILE_FLAG_BACKUP_SEMANTICS)
    {
        const std::wstring name = literally(path);
        handle = CreateFileW(name.c_str(), access, shareAll, nullptr, OPEN_EXISTING, flags, nullptr);
        error = handle == INVALID_HANDLE_VALUE ? lastError() : ERROR_SUCCESS;
    }
    Opened(const Opened&) = delete;
    Opened& operator=(const Opened&) = delete;
    ~Opened()
    {
        if (error == ERROR_SUCCESS)
            CloseHandle(handle);
    }

    HANDLE handle;
    DWORD error;
};

std::uint64_t fromHalves(DWORD high, DWORD low)
{
    return (std::uint64_t(high) << 32U) | low;
}

OVERLAPPED at(std::int64_t position)
{
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(position);
    place.OffsetHigh = static_cast<DWORD>(static_cast<std::uint64_t>(position) >> 32U);
    return place;
}

DWORD pieceOf(std::size_t bytes)
{
    return static_cast<DWORD>(std::min<std::size_t>(bytes, std::size_t(1) << 30));
}

Result<FileState> stateOf(HANDLE handle, const Path& path)
{
    BY_HANDLE_FILE_INFORMATION about{};
    if (!GetFileInformationByHandle(handle, &about))
        return cannot("examine", path);
    const std::uint64_t ticks = fromHalves(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime);
    return FileState{fromHalves(about.nFileIndexHigh, about.nFileIndexLow),
                     static_cast<std::int64_t>(fromHalves(about.nFileSizeHigh, about.nFileSizeLow)),
                     static_cast<std::int64_t>(ticks * 100)}; // It wraps round, but we only ever compare it.
}

} // namespace

Path::Path(std::string_view utf8) : path(QString::fromUtf8(utf8).toStdWString()) {}

std::string Path::string() const
{
    return QDir::fromNativeSeparators(QString::fromStdWString(native())).toStdString();
}

Result<void> RawFile::open(Access access, OpenMode mode)
{
    const std::wstring name = literally(m_path);
    HANDLE handle
        = CreateFileW(name.c_str(), GENERIC_READ | (access == Access::Read ? 0 : GENERIC_WRITE), shareAll, nullptr,
                      mode == OpenMode::Existing ? OPEN_EXISTING : OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        const DWORD number = lastError();
        if (codeFor(number) != ErrorCode::NotFound && isFolder(m_path))
            return fail(ErrorCode::Io, m_path.string(), " is a folder.");
        return cannot(access == Access::Write || mode == OpenMode::StartEmpty ? "write" : "open", m_path, number);
    }
    close();
    m_handle = reinterpret_cast<std::intptr_t>(handle);
    return mode == OpenMode::StartEmpty ? truncate({}) : Result<void>{};
}

void RawFile::close()
{
    if (isOpen() && m_hasChanged)
        std::ignore = state(); // It sets the time of the change.
    if (isOpen())
        CloseHandle(handleOf(std::exchange(m_handle, -1)));
}

Result<std::size_t> RawFile::read(FilePosition position, std::span<char> buffer)
{
    std::size_t total = 0;
    for (DWORD count = 1; total < buffer.size() && count > 0; total += count) {
        const auto rest = buffer.subspan(total);
        OVERLAPPED place = at((position + total).bytes);
        ++m_calls.reads;
        if (!ReadFile(handleOf(m_handle), rest.data(), pieceOf(rest.size()), &count, &place)
            && GetLastError() != ERROR_HANDLE_EOF)
            return cannot("read", m_path);
    }
    m_calls.bytesRead += static_cast<std::int64_t>(total);
    return total;
}

Result<void> RawFile::put(std::optional<FilePosition> position, std::string_view bytes)
{
    constexpr std::int64_t endOfFile = -1;
    m_hasChanged = true;
    for (std::size_t total = 0; total < bytes.size();) {
        const auto rest = bytes.substr(total);
        OVERLAPPED place = at(position ? (*position + total).bytes : endOfFile);
        DWORD count = 0;
        ++m_calls.writes;
        if (!WriteFile(handleOf(m_handle), rest.data(), pieceOf(rest.size()), &count, &place))
            return cannot("write", m_path);
        total += count;
    }
    m_calls.bytesWritten += std::ssize(bytes);
    return {};
}

Result<void> RawFile::truncate(FilePosition end)
{
    FILE_END_OF_FILE_INFO size{};
    size.EndOfFile.QuadPart = end.bytes;
    m_hasChanged = true;
    const bool isDone = SetFileInformationByHandle(handleOf(m_handle), FileEndOfFileInfo, &size, sizeof(size));
    return isDone ? Result<void>{} : cannot("shorten", m_path);
}

Result<void> RawFile::sync()
{
    ++m_calls.syncs;
    // Access is denied if the file is open only for reading. Then we have written nothing.
    const bool isDone = FlushFileBuffers(handleOf(m_handle)) || GetLastError() == ERROR_ACCESS_DENIED;
    return isDone ? Result<void>{} : cannot("sync", m_path);
}

Result<FileState> RawFile::state()
{
    // Windows may set the time of a write as late as when the file is closed. The broker would take that for somebody
    // else's edit. Once we have set the time through this handle, Windows leaves it alone.
    if (std::exchange(m_hasChanged, false)) {
        FILETIME now{};
        GetSystemTimePreciseAsFileTime(&now);
        SetFileTime(handleOf(m_handle), nullptr, nullptr, &now);
    }
    return stateOf(handleOf(m_handle), m_path);
}

Result<void> RawFile::lock()
{
    // Nobody else could read the bytes that are locked. So this locks one byte far beyond the end.
    OVERLAPPED place = at(std::int64_t(1) << 40);
    if (LockFileEx(handleOf(m_handle), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place))
        return {};
    return GetLastError() == ERROR_LOCK_VIOLATION ? fail(ErrorCode::Locked, m_path.string() + " is locked.")
                                                  : cannot("lock", m_path);
}

void RawFile::evict() const
{
    const Opened uncached(m_path, GENERIC_READ, FILE_FLAG_NO_BUFFERING); // This makes Windows drop what it has cached.
}

std::optional<double> RawFile::cachedShare() const // NOLINT(readability-convert-member-functions-to-static)
{
    return std::nullopt;
}

std::optional<std::int64_t> bytesFetchedFromDisk()
{
    return std::nullopt;
}

Result<FileState> os::state(const Path& path)
{
    const Opened file(path, FILE_READ_ATTRIBUTES);
    if (file.error == ERROR_SUCCESS)
        return stateOf(file.handle, path);
    return cannot("find", path, file.error == ERROR_DELETE_PENDING ? ERROR_FILE_NOT_FOUND : file.error);
}

Result<std::vector<std::string>> os::list(const Path& folder)
{
    const std::wstring pattern = literally(folder / "*");
    WIN32_FIND_DATAW found{};
    HANDLE search = FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &found, FindExSearchNameMatch, nullptr, 0);
    std::vector<std::string> names;
    if (search == INVALID_HANDLE_VALUE) {
        const DWORD number = lastError();
        if (number == ERROR_FILE_NOT_FOUND && isFolder(folder)) // An empty drive has not even "." in it.
            return names;
        return cannot("list", folder, number);
    }
    do {
        if (const QString name = QString::fromWCharArray(found.cFileName); name != "." && name != "..")
            names.push_back(name.toStdString());
    } while (FindNextFileW(search, &found));
    const DWORD number = GetLastError();
    FindClose(search);
    if (number != ERROR_NO_MORE_FILES)
        return cannot("list", folder, number);
    return names;
}

Result<void> os::makeFolder(const Path& folder)
{
    if (isFolder(folder))
        return {};
    if (auto made = folder.has_relative_path() ? makeFolder(folder.parent_path()) : Result<void>{}; !made)
        return made;
    const std::wstring name = literally(folder);
    const DWORD number = CreateDirectoryW(name.c_str(), nullptr) ? ERROR_SUCCESS : lastError();
    return number == ERROR_SUCCESS || isFolder(folder) ? Result<void>{} : cannot("make the folder", folder, number);
}

Result<void> os::rename(const Path& from, const Path& to)
{
    const std::wstring source = literally(from);
    const std::wstring target = literally(to);
    if (MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING))
        return {};
    const DWORD number = lastError();
    const Error failure = cannot("replace", to, number).value();
    // Access is denied too if another program has `to` open, or has a file open in the folder `from`.
    return fail(number != ERROR_ACCESS_DENIED ? failure.code
                : isFolder(to)                ? ErrorCode::Io
                                              : ErrorCode::Locked,
                failure.message);
}

Result<void> os::remove(const Path& path)
{
    const std::wstring name = literally(path);
    const bool isDone = isFolder(path) ? RemoveDirectoryW(name.c_str()) : DeleteFileW(name.c_str());
    return isDone ? Result<void>{} : cannot("remove", path);
}

Result<void> os::syncFolder(const Path& folder)
{
    const Opened opened(folder, GENERIC_WRITE);
    const DWORD number = opened.error != ERROR_SUCCESS     ? opened.error
                         : FlushFileBuffers(opened.handle) ? ERROR_SUCCESS
                                                           : GetLastError();
    // Not every kind of disk can sync a folder, and we may lack the right to write to the one above the data folder.
    constexpr auto harmless
        = std::to_array<DWORD>({ERROR_SUCCESS, ERROR_ACCESS_DENIED, ERROR_INVALID_FUNCTION, ERROR_INVALID_PARAMETER,
                                ERROR_NOT_SUPPORTED, ERROR_SHARING_VIOLATION});
    return std::ranges::count(harmless, number) > 0 ? Result<void>{} : cannot("sync", folder, number);
}

bool os::isPrivateFolder(const Path& folder)
{
    // It is asked only of folders in %TEMP%, which belongs to one user.
    const DWORD attributes = GetFileAttributesW(literally(folder).c_str());
    return (attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT)) == FILE_ATTRIBUTE_DIRECTORY;
}

} // namespace minikafka
