// Answers a question from a library of notes. The model proposes and judges; what was promised, and
// how far each hypothesis has got, is kept here, where no prompt can lose it.

belief promise(Question: string, Status: one_of(open, kept, broken)) key Question.
belief hypothesis(Question: string, Claim: string,
                  Status: one_of(untested, supported, refuted, unclear)) key Question, Claim.
belief lead(Question: string, Claim: string, Keywords: string) key Question, Claim.
belief passage(Keywords: string, Source: string, Text: string).
belief answer(Question: string, Text: string) key Question.

action decompose(Question: string) yields lead(Question, _, _)
    via llm(thinker, "Give two to four competing claims that could answer this question, each with a few keywords to search a library of notes for: {Question}")
    timeout 3min retry 2.

action search(Keywords: string) yields passage(Keywords, _, _) at "/passages"
    via mcp(library, search) idempotent.

action weigh(Claim: string, Passages: list(string),
             out Reason: string, out Verdict: one_of(supported, refuted, unclear))
    via llm(thinker, "Judge this claim by the passages alone.\nClaim: {Claim}\nPassages: {Passages}")
    timeout 3min retry 2.

action conclude(Question: string, out Text: string) ensures answer(Question, Text)
    via llm(thinker, "This is what you have found.\n{mind}\nAnswer in two sentences, and say so if no hypothesis is supported: {Question}")
    timeout 3min retry 2.

desire research(Question) achieve promise(Question, kept) deadline 1h.
// One at a time, which suits a model that runs on a laptop.
desire test(Question, Claim)
    achieve hypothesis(Question, Claim, Status) & Status \== untested
    conflicts test(_, _).

+!research(Q)
   <- +promise(Q, open);
      decompose(Q);
      for (lead(Q, Claim, _) & not hypothesis(Q, Claim, _)) { +hypothesis(Q, Claim, untested) };
      for (hypothesis(Q, Claim, untested)) parallel { !test(Q, Claim) };
      conclude(Q, Text);
      .print("answer: ", Text);
      +promise(Q, kept).

-!research(Q)[error_msg(Why)] <- +promise(Q, broken); .print("cannot answer: ", Why).

+!test(Q, Claim) : lead(Q, Claim, Keywords)
   <- search(Keywords);
      .findall(Text, passage(Keywords, _, Text), Passages);
      !judge(Passages, Claim, Verdict, Reason);
      +hypothesis(Q, Claim, Verdict);
      .print(Verdict, ": ", Claim, " (", Reason, ")").

+!judge([], _, unclear, "the library has nothing on it").
+!judge(Passages, Claim, Verdict, Reason) <- weigh(Claim, Passages, Reason, Verdict).

+promise(Q, Status) <- .print("promise ", Status, ": ", Q).
