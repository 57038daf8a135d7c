// Lists a message's fields as text, from its description (fields.h). It shows exactly the fields of one version.
//
//     topics:
//       - name: "orders"
//         partitions: [ 0, 1 ]
//
// Of a field of bytes it shows only the size, so the text never holds a record or a password.
#pragma once

#include "core/base/text/text.h"
#include "core/kafka/api/error_codes.h"
#include "core/kafka/protocol/fields.h"

#include <span>

namespace minikafka::wire {

class FieldPrinter : Walker {
public:
    /// A longer list is cut.
    static constexpr std::size_t mostElements = 6;

    [[nodiscard]] static std::string print(auto& message, int version)
    {
        FieldPrinter printer(version);
        message.describe(printer);
        return std::move(printer.m_text);
    }

    /// What WIRE_FIELDS calls.
    void fields([[maybe_unused]] std::string_view names, auto&&... all) { (printIfPresent(takeName(names), all), ...); }

private:
    explicit FieldPrinter(int version) : Walker(version) {}

    void printIfPresent(std::string_view name, auto& field)
    {
        const auto printLine = [&](auto& it) {
            startLine(name);
            value(it);
        };
        ifUntagged(field, printLine);
        ifTagged(field, [&](std::uint64_t /*tag*/, auto& it) { it ? printLine(*it) : void(); });
    }

    void value(std::integral auto number) { append(m_text, " ", std::int64_t{number}); }
    void value(bool truth) { m_text += truth ? " true" : " false"; }
    void value(Code code) { append(m_text, " ", nameOf(code)); }
    void value(const Text& text);
    void value(const Bytes& bytes) { append(m_text, " ", byteSize(std::ssize(bytes.data))); }
    void value(const TopicId& id) { append(m_text, " ", id.isSet() ? id.text() : "none"); }

    void value(Structure<FieldPrinter> auto& structure)
    {
        m_indent += 2;
        structure.describe(*this);
        m_indent -= 2;
    }

    template <class Field>
    void value(std::optional<Field>& optional)
    {
        optional ? value(*optional) : void(m_text += " null");
    }

    template <class Element>
    void value(std::vector<Element>& list)
    {
        const bool takesLines = Structure<Element, FieldPrinter> && !list.empty();
        const auto shown = std::span(list).first(std::min(list.size(), mostElements));
        m_text += takesLines ? "" : " [";
        m_indent += 2;
        for (Element& element : shown) {
            m_startsElement = takesLines;
            m_text += takesLines || &element == shown.data() ? "" : ",";
            value(element);
        }
        m_indent -= 2;
        endList(takesLines, list.size() - shown.size());
    }

    /// Removes the first argument from the text of WIRE_FIELDS's arguments, and returns the field's name in it.
    static std::string_view takeName(std::string_view& names);
    void startLine(std::string_view name);
    void endList(bool takesLines, std::size_t leftOut);

    std::string m_text;
    std::size_t m_indent = 0;
    bool m_startsElement = false;
};

} // namespace minikafka::wire
