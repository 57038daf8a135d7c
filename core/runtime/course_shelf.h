// The course that the window lists: the built-in one, or a teacher's folder, which is read again whenever it changes.
#pragma once

#include "core/base/io/clock.h"
#include "core/teaching/lessons/course.h"

namespace minikafka {

class CourseShelf {
public:
    /// `changed` is called whenever course() has become another object.
    CourseShelf(FileSystem& disk, Clock& clock, std::function<void()> changed)
        : m_disk(disk)
        , m_clock(clock)
        , m_changed(std::move(changed))
    {
    }

    /// If this fails, the course stays as it was.
    Result<void> open(const Path& folder);
    void useBuiltIn();

    [[nodiscard]] const CoursePtr& course() const { return m_course; }

private:
    using FileStates = std::map<Path, FileState>;

    [[nodiscard]] FileStates fileStatesIn(const Path& folder) const;
    void watch(const Path& folder);

    FileSystem& m_disk;
    Clock& m_clock;
    std::function<void()> m_changed;
    CoursePtr m_course = builtInCourse();
    FileStates m_files;
    Timer m_timer;
};

} // namespace minikafka
