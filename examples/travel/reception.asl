// Gives each new user two agents: one to talk to, and one that does the work.

belief user(User: string).

desire enrol(User) achieve user(User).

+!enrol(User)
   <- .concat("assistant_", User, Assistant); .create_agent(Assistant, "assistant.asl");
      .concat("chat_", User, Chat);           .create_agent(Chat, "conversation.asl");
      +user(User).
