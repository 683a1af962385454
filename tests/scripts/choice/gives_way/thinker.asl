action try chance 0.5: fail via model.
desire think choose_by look_ahead(200).
+!think <- try; try.
+!think <- .print("has chosen"); !tolerate(try).
+!tolerate(Action) <- Action.
-!tolerate(_).
!think.
