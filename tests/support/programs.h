// Real programs, started for a test and ended with it.
#pragma once

#include "core/base/io/file_system.h"

#include <QProcess>

namespace minikafka::testing {

struct Finished {
    int status = -1; ///< -1 if it crashed, or did not start.
    std::string out;
    std::string errors;
};

/// Runs a program to its end. The event loop runs meanwhile.
Finished runProgram(const QString& program, const QStringList& arguments,
                    const QProcessEnvironment& environment = QProcessEnvironment::systemEnvironment());
[[nodiscard]] QProcessEnvironment withoutDisplay();
/// The body of the response.
std::string curl(const QStringList& arguments);

/// The built `minikafka`.
[[nodiscard]] QString binary();

/// `minikafka serve` on a free port.
class Served {
public:
    /// `shellPrefix` is such as "ulimit -f 8;".
    explicit Served(const Path& folder, const QStringList& options = {}, const QString& shellPrefix = {});
    Served(const Served&) = delete;
    Served& operator=(const Served&) = delete;
    ~Served();

    [[nodiscard]] QString url(const QString& path) const { return QString("http://127.0.0.1:%1").arg(port) + path; }

    QProcess process;
    int port = 0; ///< 0 if it did not say that it was listening.
};

} // namespace minikafka::testing
