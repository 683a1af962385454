// `via llm(Model, Prompt)`. Each request is paid for before it leaves, at the most that it can
// cost, and the rest is refunded when its reply says what it used. So calls that run at once cannot
// overspend together, and a crash forgets nothing.
#include "connect/llm_connector.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "connect/chat.hpp"
#include "connect/network.hpp"
#include "connect/outcome.hpp"
#include "connect/purse.hpp"
#include "connect/url.hpp"

namespace tenet::connect {
namespace {

// Only the server knows a model's tokens. Prose has about four bytes to each.
constexpr double bytes_per_token = 3;
// A budget with room for no more than this is spent.
constexpr double shortest_useful_reply = 16;

double estimated_tokens(const std::string& text) {
  return std::ceil(static_cast<double>(text.size()) / bytes_per_token);
}

std::string completions_url(const std::string& url) {
  constexpr std::string_view path = "/chat/completions";
  return UrlParts(url).path.ends_with(path) ? url : extended_url(url, path);
}

class LlmConnector final : public Connector {
 public:
  LlmConnector(const Model& model, const Secrets& secrets, Host& host)
      : model_(model),
        secrets_(secrets),
        host_(host),
        http_(host.network().http()),
        gate_(host.network().loop, model),
        purse_(model, host) {}

  Cancel start(const Call& call, Done done) override {
    const std::uint64_t id = ++last_id_;
    chats_.emplace(id,
                   Chat{call, chat_request(call, model_, host_), std::move(done), Terms::of(call)});
    enqueue(id);
    return [this, id] {
      const auto chat = chats_.find(id);
      if (chat == chats_.end()) return;
      chat->second.is_cancelled = true;
      if (chat->second.cancel) chat->second.cancel();
    };
  }

 private:
  // Other threads know it only by its id, since it holds terms.
  struct Chat {
    Call call;
    json::Value request;
    Done done;
    Terms terms;
    Instant started = now();
    double prompt_tokens = 0;
    double token_limit = 0;
    Amount paid{};
    Cancel cancel{};
    bool is_correction = false;
    bool is_cancelled = false;
  };

  // An agent that has calls running.
  struct Spender {
    std::size_t running = 0;
    std::vector<std::uint64_t> waiting;  // For its own budget, which must hold up no other agent.
  };

  void enqueue(std::uint64_t id) {
    Chat& chat = chats_.at(id);
    chat.prompt_tokens = estimated_tokens(json::write(chat.request["messages"]));
    waiting_.push_back(id);
    admit();
  }

  // While others run, a call that does not fit waits for their refunds.
  void admit() {
    for (; !waiting_.empty(); waiting_.pop_front()) {
      const std::uint64_t id = waiting_.front();
      Chat& chat = chats_.at(id);
      const auto spender = spenders_.find(chat.call.agent);
      if (spender != spenders_.end() && !spender->second.waiting.empty()) {
        spender->second.waiting.push_back(id);
        continue;
      }
      const double cost = chat.is_correction ? 0 : chat.call.errand->cost;
      const Purse::Allowance allowance =
          purse_.allowance(chat.call.agent, purse_.price(chat.prompt_tokens, 0, cost));
      if (allowance.reply_tokens < model_.reply_tokens) {
        if (!allowance.is_agents && !spenders_.empty()) return;
        if (spender != spenders_.end()) {
          spender->second.waiting.push_back(id);
          continue;
        }
      }
      chat.token_limit = std::min(allowance.reply_tokens, model_.reply_tokens);
      if (chat.is_cancelled ||
          chat.token_limit < std::min(shortest_useful_reply, model_.reply_tokens)) {
        end(id,
            Answer::of(Fault{"budget", "too little is left for this call: " + allowance.tightest}));
        continue;
      }
      chat.paid = purse_.price(chat.prompt_tokens, chat.token_limit, cost);
      purse_.spend(chat.call.agent, chat.paid);
      ++spenders_[chat.call.agent].running;
      host_.when_committed([this, id] { send(id); });
    }
  }

  void send(std::uint64_t id) {
    Chat& chat = chats_.at(id);
    if (chat.is_cancelled) return receive(id, Answer::of(Fault{"cancelled", "it was cancelled"}));
    // A correction, and a wait for the budget, come out of the same timeout.
    Terms terms = chat.terms;
    terms.spent = now() - chat.started;
    chat.request[model_.reply_tokens_field] = static_cast<std::int64_t>(chat.token_limit);
    const HttpRequest request{.endpoint = &model_,
                              .method = "POST",
                              .url = completions_url(model_.url),
                              .headers = {"Accept: application/json"},
                              .body = json::write(chat.request),
                              .is_idempotent = true};
    const auto work = [this, request](Done answer) {
      return http_.send(request, [this, answer = std::move(answer)](HttpResponse response) {
        answer(response.is_success() ? Answer::of_text(std::move(response.body))
                                     : Answer::of(fault_of(std::move(response), model_, secrets_)));
      });
    };
    chat.cancel = gate_.submit(terms, work, [this, id](Answer answer) {
      answer.scrub(secrets_);
      host_.post([this, id, answer = std::move(answer)] { receive(id, answer); });
    });
  }

  void receive(std::uint64_t id, const Answer& answer) {
    Chat& chat = chats_.at(id);
    Spender& spender = spenders_.at(chat.call.agent);
    waiting_.insert(waiting_.begin(), spender.waiting.begin(), spender.waiting.end());
    spender.waiting.clear();
    if (--spender.running == 0) spenders_.erase(chat.call.agent);
    if (answer.fault) {
      // What may have been generated stays paid for.
      if (!answer.fault->may_have_happened) settle(chat, {});
      end(id, answer);
    } else {
      const Completion completion = read_completion(*answer.value, model_, chat.token_limit);
      settle(chat,
             purse_.price(completion.prompt_tokens.value_or(chat.prompt_tokens),
                          completion.reply_tokens.value_or(estimated_tokens(completion.content)),
                          chat.is_correction ? 0 : chat.call.errand->cost));
      completion.fault ? end(id, Answer::of(*completion.fault)) : judge(id, completion.content);
    }
    admit();
  }

  void settle(const Chat& chat, const Amount& used) {
    purse_.spend(chat.call.agent, {used.tokens - chat.paid.tokens, used.money - chat.paid.money});
  }

  void judge(std::uint64_t id, const std::string& content) {
    Chat& chat = chats_.at(id);
    try {
      Answer answer = Answer::of(chat.call.needs_reply() ? json::parse(content) : json::Value());
      answer.scrub(secrets_);
      read_outcome(chat.call, answer);
      end(id, answer);
    } catch (const json::Misfit& misfit) {
      if (std::exchange(chat.is_correction, true))
        return end(id,
                   Answer::of(Fault{"wrong_type",
                                    fmt::format("the second reply of {} does not fit either: {}",
                                                model_.name, misfit.what())}));
      add_correction(chat.request, content, misfit.what());
      if (std::exchange(chat.terms.retries, 0) > 0) chat.started = now();
      enqueue(id);
    }
  }

  void end(std::uint64_t id, Answer answer) { chats_.extract(id).mapped().done(std::move(answer)); }

  const Model& model_;
  const Secrets& secrets_;
  Host& host_;
  HttpClient& http_;
  Gate gate_;
  Purse purse_;
  std::map<std::uint64_t, Chat> chats_;
  std::deque<std::uint64_t> waiting_;
  std::uint64_t last_id_ = 0;
  std::map<std::string, Spender> spenders_;
};

}  // namespace

std::unique_ptr<Connector> make_llm_connector(const Model& model, const Secrets& secrets,
                                              Host& host) {
  return std::make_unique<LlmConnector>(model, secrets, host);
}

}  // namespace tenet::connect
