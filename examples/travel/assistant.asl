// One user's assistant. It searches, watches and books, and knows nothing of words: it takes
// goals from the conversational agent, and tells it what came of them.

{ include("knowledge.asl") }
{ include("searching.asl") }
{ include("watching.asl") }
{ include("booking.asl") }

+!tell(News)
   <- .my_name(Me);
      .replace(Me, "^assistant", "chat", Chat);
      .send(Chat, achieve, report(News)).
