#include "core/base/json/tree.h"

#include "core/base/json/json.h"
#include "core/base/json/write.h"
#include "core/base/text/encoding.h"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

namespace minikafka::json {

Result<Tree> parseTree(std::string_view text)
{
    if (const auto error = findError(text, {.allowTrailingCommas = true})) // Only this finds the line and column.
        return fail(ErrorCode::Corrupt, describe(*error, text));
    boost::json::parse_options options;
    options.max_depth = maxDepth;
    options.allow_trailing_commas = true;
    boost::system::error_code ignored;
    return boost::json::parse(text, ignored, {}, options);
}

Result<Tree> parseStoredFile(std::string_view bytes, std::string_view name)
{
    const auto text = decodeStoredText(bytes);
    if (!text)
        return fail(ErrorCode::Corrupt, name, " cannot be read. ", text.error().message);
    auto tree = parseTree(*text);
    if (!tree)
        return fail(ErrorCode::Corrupt, name, " is not valid JSON: ", tree.error().message, ".");
    return tree;
}

std::string fileText(const Tree& tree)
{
    return pretty(serialized(tree)) + "\n";
}

const Tree* findMember(const Tree& object, std::string_view name)
{
    const Tree* last = nullptr;
    for (const auto& member : membersOf(object)) {
        if (equalsIgnoringCase(member.key(), name))
            last = &member.value();
    }
    return last;
}

const Tree& memberOf(const Tree& object, std::string_view name)
{
    static const Tree null;
    const Tree* member = findMember(object, name);
    return member ? *member : null;
}

const TreeObject& membersOf(const Tree& object)
{
    static const TreeObject empty;
    return object.is_object() ? object.get_object() : empty;
}

const TreeArray& elementsOf(const Tree& array)
{
    static const TreeArray empty;
    return array.is_array() ? array.get_array() : empty;
}

std::optional<std::int64_t> integerOf(const Tree& tree)
{
    return wholeNumber(Value(serialized(tree)));
}

std::string textOf(const Tree& tree)
{
    return tree.is_string() ? std::string(tree.get_string().subview()) : serialized(tree);
}

std::string serialized(const Tree& tree)
{
    return boost::json::serialize(tree);
}

} // namespace minikafka::json
