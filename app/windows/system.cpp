// minikafka.exe is a program with a window, so a double click shows no console. cmd and PowerShell do not wait for such
// a program. They find minikafka.com first (console.cpp), which starts this one and waits.
#include "app/system.h"

#include <QCoreApplication>
#include <QStringDecoder>

#include <algorithm>
#include <array>
#include <atomic>
#include <iostream>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <shellapi.h>

namespace minikafka {
namespace {

bool isConsole(HANDLE handle)
{
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode);
}

/// Writes to standard output or error. A console takes UTF-16. A file or a pipe gets our UTF-8 as it is.
class Output final : public std::streambuf {
public:
    explicit Output(DWORD stream) : m_handle(GetStdHandle(stream)) {}

private:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override
    {
        DWORD written = 0;
        if (!m_isConsole)
            return WriteFile(m_handle, bytes, static_cast<DWORD>(count), &written, nullptr) ? written : 0;
        const QString text = m_decode(QByteArrayView(bytes, count));
        return WriteConsoleW(m_handle, text.utf16(), static_cast<DWORD>(text.size()), &written, nullptr) ? count : 0;
    }

    int_type overflow(int_type character) override
    {
        const char byte = traits_type::to_char_type(character);
        return xsputn(&byte, 1) == 1 ? character : traits_type::eof();
    }

    HANDLE m_handle;
    bool m_isConsole = isConsole(m_handle);
    QStringDecoder m_decode{QStringDecoder::Utf8};
};

std::atomic<bool> hasSignal = false;

/// Windows calls this on a thread of its own.
BOOL WINAPI takeSignal(DWORD kind)
{
    hasSignal = true;
    if (QCoreApplication* application = QCoreApplication::instance())
        QMetaObject::invokeMethod(application, [] { QCoreApplication::exit(); }, Qt::QueuedConnection);
    if (kind == CTRL_CLOSE_EVENT) // The process is killed as soon as this returns.
        Sleep(INFINITE);
    return TRUE;
}

} // namespace

QStringList programArguments(int /*argc*/, char** /*argv*/)
{
    int count = 0;
    wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count); // argv has lost the letters that are not ASCII.
    QStringList arguments;
    for (int index = 0; index < count; ++index)
        arguments << QString::fromWCharArray(words[index]);
    LocalFree(static_cast<void*>(words));
    // Windows PowerShell completes a folder as 'C:\My class\', and passes that on with a quote for the last backslash.
    if (arguments.last().endsWith('"') && arguments.last().count('"') == 1 && arguments.last().contains('\\'))
        arguments.last().chop(1);
    if (GetStdHandle(STD_ERROR_HANDLE)) // minikafka.com has started us, so even the window should hear Ctrl+C.
        useTerminal();
    return arguments;
}

void useTerminal()
{
    static bool isDone = false;
    if (std::exchange(isDone, true))
        return;
    // A stream that goes to a file, a pipe or NUL must stay there.
    constexpr std::array streams{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    std::array<HANDLE, streams.size()> given{};
    std::ranges::transform(streams, given.begin(), GetStdHandle);
    AttachConsole(ATTACH_PARENT_PROCESS);
    for (std::size_t index = 0; index < streams.size(); ++index) {
        if (GetFileType(given.at(index)) != FILE_TYPE_UNKNOWN && !isConsole(given.at(index)))
            SetStdHandle(streams.at(index), given.at(index));
    }

    // They are never destroyed, because the streams outlive every other object.
    std::cout.rdbuf(new Output(STD_OUTPUT_HANDLE));
    std::cerr.rdbuf(new Output(STD_ERROR_HANDLE));
    // An import or an export through a pipe must keep every byte.
    for (FILE* stream : {stdin, stdout}) {
        if (const int descriptor = _fileno(stream); descriptor >= 0)
            _setmode(descriptor, _O_BINARY);
    }
}

bool errorsGoToTerminal()
{
    return isConsole(GetStdHandle(STD_ERROR_HANDLE));
}

Shell usualShell()
{
    return Shell::PowerShell;
}

bool hasDisplay()
{
    return true;
}

void quitOnSignals()
{
    SetConsoleCtrlHandler(takeSignal, TRUE);
}

bool wasSignalled()
{
    return hasSignal;
}

void survivePipesAndFileLimits() {}

bool wasPipeClosed()
{
    return _doserrno == ERROR_NO_DATA || _doserrno == ERROR_BROKEN_PIPE || errno == EPIPE;
}

std::size_t allowOpenFiles(std::size_t wanted)
{
    return wanted; // Windows allows millions.
}

} // namespace minikafka
