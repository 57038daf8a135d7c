// Only for ThreadSanitizer. librdkafka starts its threads with C11's thrd_create, which ThreadSanitizer does not
// intercept, and it crashes on a thread that it has not seen start. These replacements use pthreads, which it does see.
#include <cstdint>
#include <memory>

#include <pthread.h>
#include <threads.h>

namespace {

struct ThreadStart {
    thrd_start_t function;
    void* argument;
};

void* runThread(void* given)
{
    const std::unique_ptr<ThreadStart> start(static_cast<ThreadStart*>(given));
    return reinterpret_cast<void*>(static_cast<std::intptr_t>(start->function(start->argument)));
}

} // namespace

extern "C" int thrd_create(thrd_t* thread, thrd_start_t function, void* argument)
{
    auto* start = new ThreadStart{function, argument};
    if (pthread_create(thread, nullptr, runThread, start) == 0)
        return thrd_success;
    delete start;
    return thrd_error;
}

extern "C" int thrd_join(thrd_t thread, int* result)
{
    void* returned = nullptr;
    if (pthread_join(thread, &returned) != 0)
        return thrd_error;
    if (result != nullptr)
        *result = static_cast<int>(reinterpret_cast<std::intptr_t>(returned));
    return thrd_success;
}
