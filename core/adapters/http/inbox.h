// Where the /work routes put the work that students hand in. Marking needs the lessons, so it happens elsewhere.
#pragma once

#include "core/base/io/clock.h"
#include "core/kafka/api/reply.h"

namespace minikafka::http {

class Inbox {
public:
    struct Sender {
        std::string name; ///< Used if the work names no student.
        /// Only a sender with the same key can add to this work. If it is empty, nobody can.
        std::string key;
        bool mayBeNew = true; ///< Whether this sender may add one more student.
    };

    struct Receipt {
        std::string code;
        std::string student;
        TimestampMs time = 0;
        std::int64_t steps = 0; ///< How many steps the work covers.
        bool isNewStudent = false;
    };

    enum class Report { Json, MarksCsv, AnswersCsv };

    virtual ~Inbox() = default;

    /// `bytes` are in the format of exported work. They are on the device when this returns.
    virtual Result<Receipt> take(std::string_view bytes, const Sender& sender) = 0;
    /// Replies when all work has been marked.
    virtual void report(Report kind, Reply<std::string> reply) = 0;
};

} // namespace minikafka::http
