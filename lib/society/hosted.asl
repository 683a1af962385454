// The AgentSpeak half of a class whose operations are C++ or Python. Its own source adds
// `artifact::host`.

@[tenet_builtin]
+!artifact::hosted(Name, Agent, Arguments)
   <- .tenet.facts(Facts);
      !artifact::host(request(Name, Agent, Arguments, Facts), reply(Signals, Ending));
      if (Ending = done(Results, Changed, Ms)) {
          if (Arguments = Results) { .tenet.change_facts(Facts, Changed) }
          else { .refuse(["the result ", Results, " does not match the arguments"]) };
          for (.member(Signal, Signals)) { .emit(Signal) };
          if (Ms > 0) { .wait(Ms) };
      } elif (Ending = refused(Message, Reasons)) {
          for (.member(Signal, Signals)) { .emit(Signal) };
          if (Reasons = [Reason]) { .refuse(Message, Reason) } else { .refuse(Message) };
      } else {
          .wait(.tenet.facts(Now) & Now \== Facts);
          !artifact::hosted(Name, Agent, Arguments);
      }.
