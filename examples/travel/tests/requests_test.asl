{ include("user.asl") }
{ include("requests.asl") }
{ include("more_requests.asl") }

+!try(Context, Text, Parts) : context(Context, Earlier)
   <- !withdraw_question; !type("stop watching"); !type("start over");
      .abolish(offered(_, _));
      for (.member(Message, Earlier)) { !type(Message) };
      !type(Text);
      ?last_line(line(_, _, Reply, _, _, _));
      if (.member(Part, Parts) & not .substring(Part, Reply)) {
         +missed(Text);
         .print(Text, "  =>  ", Reply)
      }.

@[test] +!requests_get_the_right_reply
   <- for (request(Context, Text, Parts)) { !try(Context, Text, Parts) };
      !assert_equals(200, .count(request(_, _, _)));
      !assert_false(missed(_)).
