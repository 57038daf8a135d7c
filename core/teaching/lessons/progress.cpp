#include "core/teaching/lessons/progress.h"

#include "core/base/io/files.h"
#include "core/base/text/text.h"

namespace minikafka {

Result<void> Progress::open(const Path& file)
{
    const auto loaded = load(file);
    if (loaded || loaded.error().code == ErrorCode::NotFound) {
        m_file = file;
        return {};
    }
    const std::string cause = concat("Your progress in ", file.string(), " cannot be read. ", loaded.error().message);
    const auto copy = loaded.error().code == ErrorCode::InvalidArgument ? setAside(m_disk, file, {}, "damaged")
                                                                        : fail(loaded.error());
    if (!copy)
        return fail(loaded.error().code, cause + " It is left as it is, and new progress will not be kept.");
    m_file = file;
    std::ignore = m_disk.remove(file);
    return fail(loaded.error().code, concat(cause, " It is kept as ", *copy, "."));
}

Result<void> Progress::load(const Path& file)
{
    const auto state = m_disk.state(file);
    const auto bytes = state ? readWhole(m_disk, file, Work::maxBytes) : fail(state.error());
    auto work = bytes ? parseWork(*bytes) : fail(bytes.error());
    if (!work)
        return fail(work.error());
    m_work = std::move(*work);
    m_seen = *state;
    return {};
}

Result<void> Progress::change(const std::function<void(Work&)>& edit)
{
    if (m_file) {
        if (const auto state = m_disk.state(*m_file); state && *state != m_seen)
            std::ignore = open(*std::exchange(m_file, {})); // Another window has saved since we read the file.
    }
    const Work before = m_work;
    edit(m_work);
    if (!m_file || m_work == before)
        return {};

    const std::string text = workJson(m_work);
    if (std::ssize(text) > Work::maxBytes) {
        m_work = before;
        return fail(ErrorCode::TooLarge, concat("That solution is too long to keep: the limit for all your work is ",
                                                byteSize(Work::maxBytes), "."));
    }
    auto saved = m_disk.makeFolder(m_file->parent_path());
    if (saved)
        saved = replaceFile(m_disk, *m_file, text, Durability::Synced);
    if (!saved)
        return fail(saved.error().code, "Your progress could not be saved. " + saved.error().message);
    m_seen = m_disk.state(*m_file).value_or(FileState{});
    return {};
}

} // namespace minikafka
