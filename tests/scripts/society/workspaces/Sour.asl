+!init <- .refuse("it is sour").
