#include "core/runtime/course_shelf.h"

namespace minikafka {

Result<void> CourseShelf::open(const Path& folder)
{
    FileStates files = fileStatesIn(folder);
    if (auto read = assignOrFail(m_course, readCourse(m_disk, folder)); !read)
        return read;
    m_files = std::move(files);
    watch(folder);
    m_changed();
    return {};
}

void CourseShelf::useBuiltIn()
{
    m_timer = {};
    m_course = builtInCourse();
    m_changed();
}

CourseShelf::FileStates CourseShelf::fileStatesIn(const Path& folder) const
{
    FileStates states;
    for (const Path& file : lessonFilesIn(m_disk, folder).value_or(std::vector<Path>{}))
        states[file] = m_disk.state(file).value_or(FileState{});
    return states;
}

void CourseShelf::watch(const Path& folder)
{
    m_timer = m_clock.after(Milliseconds(1'000), [this, folder] {
        if (const FileStates files = fileStatesIn(folder); std::exchange(m_files, files) == files || !open(folder))
            watch(folder);
    });
}

} // namespace minikafka
