+?delay(300) <- .wait(300).
