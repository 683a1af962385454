#include <charconv>

#include "builtins/answers.hpp"
#include "builtins/groups.hpp"
#include "mind/names.hpp"
#include "term/literal.hpp"

namespace tenet::builtins {
namespace {

bool is_question(const Term& performative) {
  return performative.identical(names.ask_one) || performative.identical(names.ask_all) ||
         performative.identical(names.ask_how);
}

// `mid12`, or the bare number that Tenet's own plans are given. Zero for any other atom.
std::uint64_t message_id(const Call& call, std::size_t position) {
  if (call[position].is_number())
    return static_cast<std::uint64_t>(std::max<std::int64_t>(call.integer(position), 0));
  const std::string_view name =
      call.expect(position, call[position].is_atom(), "a message's id").name();
  std::uint64_t id = 0;
  if (name.starts_with("mid")) std::from_chars(name.data() + 3, name.data() + name.size(), id);
  return id;
}

bool send(Call& call) {
  Mind& mind = call.mind();
  const Term& receivers = call[0];
  Message message = mind.compose(call.expect(1, call[1].is_atom(), "a performative"), call[2]);
  if (call.size() > 3 && is_question(call[1])) {
    if (!call.is_step()) call.error("only a step of a plan can wait for an answer");
    if (receivers.is_nil()) return call.give(3, Term::nil());
    mind.ask(call.intention(), receivers, std::move(message), call[3],
             call.size() > 4 ? Term::number(call.number(4)) : Term());
    return true;
  }
  const bool can_answer = !call[1].identical(names.achieve) && !call[1].identical(names.signal);
  if (call.size() > 3 && can_answer) message.reply_to = message_id(call, 3);
  if (!receivers.is_list())
    mind.send(receivers, std::move(message));
  else
    for (const Term& receiver : elements(receivers)) mind.send(receiver, Message(message));
  return true;
}

bool broadcast(Call& call) {
  Mind& mind = call.mind();
  Message message = mind.compose(call.expect(0, call[0].is_atom(), "a performative"), call[1]);
  message.from = mind.signature();
  if (mind.society.tracing) mind.trace_message(message, Term::atom("all"), true);
  mind.society.broadcast(message);
  return true;
}

bool deliver(Call& call) {
  return call.mind().deliver(call.intention(), call[0], call[1], call[2]);
}

// `Query[|Notes]` for a query without annotations, so that an answer brings all of its own.
bool open_annotations(Call& call) {
  if (!call[0].is_literal() || !call[0].annotations().is_nil()) return false;
  const BeliefTable* table = call.mind().agent.beliefs.find(call[0].functor());
  const bool has_none_to_bring =
      table != nullptr && table->is_all_from_self() && !call[0].identical(words.true_atom);
  return call.give(1, has_none_to_bring ? call[0] : with_annotations(call[0], call.fresh()));
}

// The receiver adds its own account of where an answer came from.
Term without_own_source(const Term& answer) {
  if (!answer.is_literal() || answer.annotations().is_nil()) return answer;
  return with_annotations(answer, annotation_difference(answer.annotations(), words.from_self));
}

bool reply(Call& call) {
  ListBuilder answers(call[2]);
  for (Term& answer : answers.items()) answer = without_own_source(answer);
  Message message = call.mind().compose(
      call[1], call[2].is_list() ? answers.finish() : without_own_source(call[2]));
  message.reply_to = message_id(call, 3);
  // The asker may have been killed meanwhile, and then no one is left to tell.
  if (call[0].identical(words.self) || call.mind().society.has_agent(call[0]))
    call.mind().send(call[0], std::move(message));
  return true;
}

constexpr Builtin messages_table[] = {
    {.name = ".send",
     .signature = "+To, +Performative, ?Content | +To, +Performative, ?Content, ?Answer | +To, "
                  "+Performative, ?Content, -Answer, +Timeout",
     .doc = "Sends a message to an agent, to `self`, or to each of a list. On a question, `Answer` "
            "makes the step wait for the reply: `false` if "
            "it is unknown, a list if several were asked, and after `Timeout` milliseconds "
            "`timeout`, or the replies so far. On other "
            "messages the fourth argument is the id of the message being answered.",
     .example = "+price(3); .send(self, askOne, price(_), price(P)); P == 3",
     .run = send,
     .traits = Builtin::NotInContext,
     .timed_from = 5},
    {.name = ".broadcast",
     .signature = "+Performative, ?Content",
     .doc = "Sends a message to every other agent.",
     .example = ".create_agent(bob); .broadcast(tell, news); .send(bob, askOne, news, news)",
     .run = broadcast,
     .traits = Builtin::NotInContext},
    {.name = ".tenet.deliver", .signature = "+Sender, +Performative, ?Content", .run = deliver},
    {.name = ".tenet.open", .signature = "?Query, -Open", .run = open_annotations},
    {.name = ".tenet.reply", .signature = "+Asker, +Performative, ?Content, +Id", .run = reply},
};

}  // namespace

BuiltinGroup messages() { return {"Messages", messages_table}; }

}  // namespace tenet::builtins
