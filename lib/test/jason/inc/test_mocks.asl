// The owner's side of mock_agent.asl.

+!create_mock_agent(Name)
   <- .abolish(sleeping(Name));
      .create_agent(Name, "mock_agent.asl");
      .my_name(Owner);
      .send(Name, tell, mock_owner(Owner)).

// A mock that is believed to sleep may not yet have read what it was just sent.
+!wait_idle(Name)
   <- .wait(not sleeping(Name), 300, _);
      .wait(sleeping(Name)).
