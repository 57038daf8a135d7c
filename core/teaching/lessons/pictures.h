// The pictures of a lesson. A lesson may come from anybody, so a picture is a PNG that travels with it: inside its
// text, or in a file in its folder. It never comes from the network, or from anywhere else on the disk.
#pragma once

#include "core/teaching/lessons/lesson.h"

namespace minikafka {

inline constexpr std::size_t maxLessonPictures = 50;
inline constexpr std::int64_t maxPictureBytes = std::int64_t(4) << 20;
inline constexpr std::uint32_t maxPicturePixels = 4'096; ///< For each side.

/// Adds the line's pictures to `lesson`, and returns the line with `picture:N` in their place.
[[nodiscard]] std::string takePictures(std::string_view line, int number, Lesson& lesson);
/// Reads the pictures that are files beside the lesson's file.
void loadPictures(FileSystem& disk, Lesson& lesson);

/// Replaces each link and each picture with its words.
[[nodiscard]] std::string withoutLinks(std::string_view markdown);
/// The text without its pictures, and the pictures without the text.
[[nodiscard]] std::pair<std::string, std::string> splitOffPictures(std::string_view markdown);

} // namespace minikafka
