// usage: MINIKAFKA_FUZZ=TARGET fuzzer CORPUS_FOLDER [libFuzzer's flags]. It writes the target's seeds into that folder.
// With no target, it lists them.
#include "core/base/text/text.h"
#include "tests/fuzz/target.h"

#include <filesystem>
#include <fstream>
#include <iostream>

namespace {

const minikafka::fuzz::Target& chosenTarget()
{
    const char* name = std::getenv("MINIKAFKA_FUZZ"); // NOLINT(concurrency-mt-unsafe)
    for (const auto* target : minikafka::fuzz::targets()) {
        if (name && target->name == name)
            return *target;
    }
    for (const auto* target : minikafka::fuzz::targets())
        std::cout << target->name << "\n";
    std::cout.flush();
    std::_Exit(name ? 2 : 0);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer declares these.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments)
{
    const auto& target = chosenTarget();
    if (*count > 1 && std::filesystem::is_directory((*arguments)[1])) {
        int number = 0;
        for (const auto& inputs : {target.seeds(), findingsOf(target)}) {
            for (const std::string& seed : inputs)
                std::ofstream(minikafka::concat((*arguments)[1], "/seed-", ++number), std::ios::binary) << seed;
        }
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    static const auto& target = chosenTarget();
    target.run({data, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
