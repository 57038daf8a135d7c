// Reads and writes our own small files, such as topic.json, as a Boost.JSON tree. A tree changes how numbers are
// written, so never use it for users' records (json.h).
//
// Boost is slow to compile, so do not include this from a header that many files include.
#pragma once

#include "core/base/io/result.h"

#include <boost/json/value.hpp>

#include <optional>

namespace minikafka::json {

using Tree = boost::json::value;
using TreeObject = boost::json::object;
using TreeArray = boost::json::array;

/// People edit these files, so a trailing comma is allowed. The message of an error is that of describe().
Result<Tree> parseTree(std::string_view text);
/// Decodes and parses a file of a data folder. An error has the code Corrupt, and its message starts with `name`.
Result<Tree> parseStoredFile(std::string_view bytes, std::string_view name);
/// Indented, with a final newline.
[[nodiscard]] std::string fileText(const Tree& tree);

// These accept a tree of any type, so that a damaged file needs no checks before each step.

/// The member with this name in any letter case, or a null pointer if there is none.
[[nodiscard]] const Tree* findMember(const Tree& object, std::string_view name);
/// The same, but a missing member is returned as JSON's null.
[[nodiscard]] const Tree& memberOf(const Tree& object, std::string_view name);
/// Empty if the tree is not an object.
[[nodiscard]] const TreeObject& membersOf(const Tree& object);
/// Empty if the tree is not an array.
[[nodiscard]] const TreeArray& elementsOf(const Tree& array);
/// Accepts 3, 3.0 and "3".
[[nodiscard]] std::optional<std::int64_t> integerOf(const Tree& tree);
/// The characters of a string, or the JSON text of any other value.
[[nodiscard]] std::string textOf(const Tree& tree);
[[nodiscard]] std::string serialized(const Tree& tree);

} // namespace minikafka::json
