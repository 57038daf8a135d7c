// Each piece is a request: its method, its target and its body, with a space between them.
#include "core/adapters/http/router.h"
#include "core/adapters/votes/ballot_box.h"
#include "core/base/json/json.h"
#include "core/base/text/text.h"
#include "tests/fuzz/memory_session.h"
#include "tests/fuzz/target.h"
#include "tests/support/rig.h"

namespace minikafka::fuzz {
namespace {

std::string_view takeWord(std::string_view& rest)
{
    const auto word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(rest.size(), word.size() + 1));
    return word;
}

bool routeRequests(std::string_view input)
{
    bool isRefused = false;
    MemorySession it(MemorySession::furnishedDisk());
    const auto checkRecords = [](const std::vector<VoteRecord>& records) {
        for (const VoteRecord& record : records)
            require(!json::findError(record.value), concat("this is JSON: ", record.value));
        return Result<void>{};
    };
    BallotBox votes({[] { return "ID"; }, checkRecords, [] {}});
    votes.ask({"Which?", {"a", "b"}, Prompt::Kind::OneChoice});
    for (const std::string& piece : piecesOf(input.substr(0, 2'048))) {
        std::string_view rest = piece;
        http::Request request{takeWord(rest), takeWord(rest), rest};
        request.votes = &votes;
        if (!request.target.starts_with('/')) // The guard lets no other through.
            continue;
        it.session->serve(request, [&isRefused, answers = 0](const http::Response& response) mutable {
            require(++answers == 1, "a request has one answer");
            require(response.status != 500, response.body);
            require(response.contentType != "application/json" || !json::findError(response.body, {.depth = 300}),
                    concat("this is JSON: ", response.body));
            isRefused = isRefused || response.status >= 400;
        });
        it.clock.advance(1'000);
    }
    it.look();
    it.checkRestart();
    return !isRefused;
}

Inputs routeSeeds()
{
    Inputs seeds;
    for (const std::string topic : {"orders", "prices", "copies"}) {
        for (const std::string& name : testing::routeNames())
            seeds.push_back(replaced(replaced(replaced(name, "{topic}", topic), "{group}", "analytics"), "{id}", "1"));
        for (const std::string_view request :
             {R"(POST /topics/T/produce?acks=all {"key":"k","value":{"a":[1.0]},"headers":[{"key":"h","value":"x"}]})",
              R"(POST /topics/T/produce-batch {"records":[{"value":"AA==","value_encoding":"base64"}],"partition":0})",
              "GET /topics/T/consume?group=g&limit=2&offset=1&wait_ms=500&partition=0&max_bytes=99",
              "GET /topics/T/peek?offset=0&limit=3", R"(POST /topics/T/commit {"group":"g","offset":2})",
              R"(PATCH /topics/T {"format":"segments","partitions":3,"config":{"retention.ms":1000}})"})
            seeds.push_back(joinedPieces({replaced(request, "/T", "/" + topic), "GET /topics/" + topic}));
    }
    for (const std::string path : {"/topics/orders/queues/w", "/topics/prices/queues/w", "/topics/copies/queues/w"}) {
        for (const char* type : {"accept", "release", "reject", "renew"})
            seeds.push_back(joinedPieces(
                {concat("PATCH ", path, R"( {"config":{"share.record.lock.duration.ms":2000}})"),
                 concat("POST ", path, R"(/acquire {"worker":"a","limit":100})"),
                 concat("POST ", path, R"(/acknowledge {"worker":"a","partition":0,"offset":1,"type":")", type, "\"}"),
                 "GET " + path}));
        seeds.push_back(joinedPieces({concat("POST ", path, "/acquire?worker=a"), "DELETE " + path}));
    }
    for (const auto& [choices, answer] : {std::pair("[]", "1.5"),
                                          {"[]", R"("1,200")"},
                                          {R"(["x","y"])", R"("B")"},
                                          {R"([1,2],"several":true)", "[2,1]"}})
        seeds.push_back(
            joinedPieces({concat(R"(POST /vote/ask {"question":"Q","choices":)", choices, "}"),
                          concat(R"(POST /vote {"answer":)", answer, "}"), "POST /vote/close", "GET /vote/voters"}));
    seeds.emplace_back(R"(POST /topics/new {"partitions":2,"replicas":2,"config":{"min.insync.replicas":2}})");
    return seeds;
}

} // namespace

const Target httpRoutes{"http-routes", routeRequests, routeSeeds};

} // namespace minikafka::fuzz
