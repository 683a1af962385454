// The researcher, with a question for the model of tenet.toml.
{ include("researcher.asl") }

!research("Why did checkout get slow on 12 March?").
