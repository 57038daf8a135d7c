// minikafka.com, the program that cmd and PowerShell run for `minikafka`. It runs minikafka.exe with the same arguments
// and streams, waits for it, and passes on its exit status.
#include <cstdio>
#include <string>

#include <windows.h>

int main()
{
    std::wstring program(32'768, L'\0');
    program.resize(GetModuleFileNameW(nullptr, program.data(), static_cast<DWORD>(program.size())));
    program.replace(program.size() - 3, 3, L"exe");

    // Ctrl+C reaches both programs. This one ignores it, and ends when the other has closed its files.
    SetConsoleCtrlHandler(
        [](DWORD kind) WINAPI -> BOOL {
            if (kind == CTRL_CLOSE_EVENT)
                Sleep(INFINITE);
            return TRUE;
        },
        TRUE);

    // If this program is killed, the job ends the other one too. What that one starts, such as Explorer, stays.
    HANDLE job = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof(limits));

    STARTUPINFOW start{};
    start.cb = sizeof(start);
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
    start.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
    start.hStdError = GetStdHandle(STD_ERROR_HANDLE);
    PROCESS_INFORMATION child{};
    std::wstring line = GetCommandLineW();
    if (!CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED, nullptr, nullptr,
                        &start, &child)) {
        std::fputs("minikafka: minikafka.exe cannot be started. It must be in the same folder as this program.\n",
                   stderr);
        return 1;
    }
    AssignProcessToJobObject(job, child.hProcess);
    ResumeThread(child.hThread);
    WaitForSingleObject(child.hProcess, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(child.hProcess, &status);
    return static_cast<int>(status);
}
