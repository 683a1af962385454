// An agent that indexes the words and places, once for all conversations, and again after an edit.

{ include("words.asl") }
{ include("places.asl") }

belief spelt(Words: string, Token: term) shared.

derive entry(Words, Token) when words(Token, Spellings) & .member(Words, Spellings).
derive entry(Name, place(Place)) when city(_, _, Names) & .member(Name, Names) & place(Name, Place).

+entry(Words, Token) <- +spelt(Words, Token).
-entry(Words, Token) <- -spelt(Words, Token).
