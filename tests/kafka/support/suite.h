// Many test classes share one executable, since linking is slow. Each file ends in MINIKAFKA_SUITE(ItsClass), and
// `core_tests plain_log_test [QtTest options]` runs the one in plain_log_test.cpp.
#pragma once

#include "core/base/io/file_system.h"
#include "tests/kafka/support/equality.h"

#include <QTest>

#include <functional>
#include <optional>

namespace minikafka::testing {

bool registerSuite(const char* sourceFile, std::unique_ptr<QObject> (*make)()) noexcept;
int runSuites(QStringList arguments);

template <class T>
std::optional<ErrorCode> codeOf(const Result<T>& result)
{
    return result ? std::nullopt : std::optional(result.error().code);
}

/// "ok", or the error's message, so that a failed comparison shows the cause.
template <class T>
std::string outcome(const Result<T>& result)
{
    return result ? "ok" : result.error().message;
}

inline bool contains(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

/// `part` if it is in `text`; else all of `text`, so that a failed comparison shows it.
inline std::string excerpt(std::string_view text, std::string_view part)
{
    return std::string(contains(text, part) ? part : text);
}

} // namespace minikafka::testing

template <>
inline char* QTest::toString(const std::string& text)
{
    return QTest::toString(QByteArray::fromStdString(text));
}

template <>
inline char* QTest::toString(const std::optional<std::int64_t>& number)
{
    return number ? QTest::toString(*number) : qstrdup("none");
}

#define MINIKAFKA_SUITE(Class)                                                                                         \
    static const bool isRegistered##Class = minikafka::testing::registerSuite(                                         \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });

/// Ends a test that cannot run on Windows. `what` is the thing that it needs.
#ifdef Q_OS_WIN
#define NEEDS_UNIX(what) QSKIP("This needs " what ".")
#else
#define NEEDS_UNIX(what) static_cast<void>(0)
#endif

#define COMPARE_TEXT(actual, expected) QCOMPARE(std::string(actual), std::string(expected))
#define VERIFY_OK(result) COMPARE_TEXT(minikafka::testing::outcome(result), "ok")
#define VERIFY_CONTAINS(text, part) COMPARE_TEXT(minikafka::testing::excerpt(text, part), part)

using namespace minikafka;
using namespace minikafka::testing;
