// A command describes its arguments once, as calls on a Form. The same description reads a typed line into the
// command's struct and prints the struct as a line, so the two cannot disagree.
#pragma once

#include "core/base/text/text.h"
#include "core/kafka/api/limits.h"
#include "core/teaching/actors/pacer.h"
#include "core/teaching/commands/arguments.h"

namespace minikafka::command {

// The types of argument that several families use. A type is any struct with read() and print(). If a word is wrong,
// read() calls in.refuse() and returns any value.

struct Number {
    std::string_view what = {}; ///< Begins the error message: "The count".
    Bounds bounds = {};

    std::int64_t read(Arguments& in, const Word& word) const { return in.number(word, what, bounds); }
    static std::string print(std::int64_t number) { return std::to_string(number); }
    static std::string print(Milliseconds time) { return print(time.count()); }
};
inline constexpr Number offsetNumber{"The offset"};
inline constexpr Number partitionNumber{"The partition", {0, limits::maxPartitionsInTopic - 1}};

/// Records a second: "5" or "5/s".
struct Rate : Number {
    static constexpr int usual = 2;

    static std::int64_t read(Arguments& in, Word word)
    {
        if (word.text.ends_with("/s"))
            word.text.resize(word.text.size() - 2);
        return in.number(word, "The rate", {1, Pacer::maxPerSecond});
    }
    /// For a rate that was not typed, and so was never read.
    static Result<void> check(int perSecond)
    {
        if (perSecond >= 0 && perSecond <= Pacer::maxPerSecond)
            return {};
        return fail(ErrorCode::InvalidArgument, "The limit is ", counted(Pacer::maxPerSecond, "record"), " a second.");
    }
};

/// A time with its unit, such as "1.5s".
struct Duration {
    Bounds bounds = {}; ///< In milliseconds.

    Milliseconds read(Arguments& in, const Word& word) const { return in.duration(word.text, bounds); }
    static std::string print(Milliseconds time) { return durationText(time.count()); }
};

/// For an option whose name ends in .ms: a number, or a time with its unit.
struct MillisecondCount {
    Bounds bounds;

    Milliseconds read(Arguments& in, const Word& word) const
    {
        const bool hasUnit = !word.text.empty() && !isDigit(word.text.back());
        return hasUnit ? in.duration(word.text, bounds) : Milliseconds(in.number(word, word.option, bounds));
    }
    static std::string print(Milliseconds time) { return Number::print(time); }
};

/// For an enumeration or a bool. `names`, such as "process|skip", are in the order of its values.
struct Choice {
    std::string_view names;

    std::size_t read(Arguments& in, const Word& word) const { return in.choice(word, names); }
    std::string print(auto value) const { return splitAt(names, '|').at(static_cast<std::size_t>(value)); }
};

struct Text {
    static std::string read(Arguments&, const Word& word) { return word.text; }
    static std::string print(const std::string& text) { return asWord(text); }
};

template <class Field>
inline constexpr bool isOptional = requires(Field field) { field.has_value(); };
/// `Field` as a std::optional, whether or not it is one already.
template <class Field>
using OptionalOf = std::conditional_t<isOptional<Field>, Field, std::optional<Field>>;

/// Each call below fills `field` from the line, or prints `field`. An argument that the line leaves out keeps its
/// value. A field is not printed if it is an empty std::optional, or equal to `unprinted`.
class Form {
public:
    /// A form that reads from `in`. With null, a form that prints.
    explicit Form(Arguments* in) : m_in(in) {}

    /// A word that must be there. `what`, such as "an offset", is for the error message if the word is missing.
    template <class Field>
    void word(std::string_view what, Field& field, const auto& type)
    {
        if (m_in)
            field = static_cast<Field>(type.read(*m_in, m_in->next(what)));
        else
            print(type.print(field));
    }

    template <class Field>
    void optionalWord(Field& field, const auto& type, const OptionalOf<Field>& unprinted = {})
    {
        readOrPrint(m_in && m_in->countLeft() > 0 ? std::optional(m_in->next({})) : std::nullopt, {}, field, type,
                    unprinted);
    }

    /// `name=VALUE`, anywhere in the line.
    template <class Field>
    void option(std::string_view name, Field& field, const auto& type, const OptionalOf<Field>& unprinted = {})
    {
        readOrPrint(m_in ? m_in->option(name) : std::nullopt, name, field, type, unprinted);
    }

    /// An optional word from 1 to `most`, which may also be typed as `count=N`.
    void count(std::int64_t& field, std::int64_t most, std::optional<std::int64_t> unprinted = {})
    {
        const Number type{"The count", {1, most}};
        if (const auto named = m_in ? m_in->option("count") : std::nullopt)
            field = type.read(*m_in, *named);
        else
            optionalWord(field, type, unprinted);
    }

    /// For arguments that fit none of the calls above.
    void custom(auto& field, const auto& read, const auto& toText)
    {
        if (m_in)
            field = read(*m_in);
        else
            print(toText(field));
    }

    /// Does nothing while printing.
    void refuseIf(bool isWrong, std::string_view reason)
    {
        if (m_in && isWrong)
            m_in->refuse(std::string(reason));
    }
    /// Does nothing while printing.
    void allowDottedOptions()
    {
        if (m_in)
            m_in->allowDottedOptions();
    }

    /// Null while printing.
    [[nodiscard]] Arguments* reader() const { return m_in; }
    void print(std::string_view words) { append(m_printed, m_printed.empty() || words.empty() ? "" : " ", words); }
    [[nodiscard]] const std::string& printed() const { return m_printed; }

private:
    template <class Field>
    void readOrPrint(const std::optional<Word>& typed, std::string_view name, Field& field, const auto& type,
                     const OptionalOf<Field>& unprinted)
    {
        if (typed)
            field = static_cast<typename OptionalOf<Field>::value_type>(type.read(*m_in, *typed));
        else if (const OptionalOf<Field> value = field; !m_in && value && value != unprinted)
            print(concat(name, name.empty() ? "" : "=", type.print(*value)));
    }

    Arguments* m_in;
    std::string m_printed;
};

/// The description for a command that has no arguments besides its topic and group.
template <class Kind>
void nothing(Form&, Kind&)
{
}

} // namespace minikafka::command
