// The path of a file or folder.
//
// On Windows, std::filesystem::path reads a std::string in an old code page, and loses every letter that is not ASCII.
// This class takes and gives UTF-8 on every system, with / between the names.
#pragma once

#include <filesystem>
#include <string_view>

namespace minikafka {

class Path : public std::filesystem::path {
public:
    Path() = default;
    Path(std::string_view utf8);
    Path(const std::string& utf8) : Path(std::string_view(utf8)) {}
    Path(const char* utf8) : Path(std::string_view(utf8)) {}
    Path(std::filesystem::path other) : path(std::move(other)) {}

    // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): hiding the base's conversions is the purpose.
    [[nodiscard]] std::string string() const;
    [[nodiscard]] Path parent_path() const { return path::parent_path(); } // NOLINT(readability-identifier-naming)
    [[nodiscard]] Path filename() const { return path::filename(); }
    [[nodiscard]] Path extension() const { return path::extension(); }

    friend Path operator/(Path folder, const Path& name) { return std::move(folder.operator/=(name)); }
    Path& operator+=(std::string_view ending) { return *this = string().append(ending); }
    // NOLINTEND(bugprone-derived-method-shadowing-base-method)
};

} // namespace minikafka
