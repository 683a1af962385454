// The lines of one chat, and getting them to the user.

type button(Label: string, Says: string).
type item(Name: string, Detail: string, Provider: atom, Euros: number, Seen: int).
type card(Euros: number, Items: list(item), Buttons: list(button)).
type line(Id: int, Speaker: one_of(user, assistant), Text: string, Busy: bool,
          Cards: list(card), Buttons: list(button)).

belief lines(Count: int) key none.
belief said(Id: int, Line: line) key Id forget_after 30d.

action show(User: string, Lines: list(line))
    via http(post, chat, "/lines") idempotent timeout 2min.

// If the chat service is down, this keeps trying. What the user wrote goes with the reply to it.
desire delivered when lines(_) maintain not owed.

owed :- unsent(Id) & said(Id, line(_, assistant, _, _, _, _)).

+!delivered : user(User)
   <- while (owed) {
         .setof(Line, unsent(Id) & said(Id, Line), Lines);
         show(User, Lines);
         !tick_off(Lines)
      }.

// A line that has changed meanwhile is still owed.
@[atomic] +!tick_off(Lines) <- for (.member(Line, Lines) & Line = line(Id, _, _, _, _, _) &
                                    said(Id, Line)) { -unsent(Id) }.

// A page that has just been opened asks for this.
desire recap.
+!recap : not said(_, _) <- !say(hello).
@[atomic] +!recap : lines(Count) <- for (.range(Id, Count - 49, Count) & said(Id, _)) { +unsent(Id) }.

+!say(What) <- !say(What, _).
+!say(What, Id) <- !new_line(Id); !write(Id, What).

+!write(Id, What) : line(Id, What, Line) <- !post(Id, Line).

+!note_down(Text) : .prefix("/", Text).    // a button
+!note_down(Text) <- !new_line(Id); !post(Id, line(Id, user, Text, false, [], [])).

+!post(Id, Line) : said(Id, Line).
+!post(Id, Line) <- +said(Id, Line); +unsent(Id).

@[atomic] +!new_line(Count + 1) : lines(Count) <- +lines(Count + 1).
@[atomic] +!new_line(1) <- +lines(1).

user(User) :- .my_name(Me) & .replace(Me, "^chat_", "", User).
