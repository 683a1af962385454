!use.
+!use
   <- ?count(Before)[artifact_id(A), artifact_name(a)];
      inc;
      ?count(After);
      .print("its own change is seen at once: ", Before, " then ", After);
      other::inc;
      other::inc;
      ?other::count(Other);
      .print("the namespace picks the artifact: ", Other);
      lookupArtifact(b, B);
      inc[artifact_id(A)];
      focus(B);
      .print("equal properties stay apart: ", .count(count(12)));
      stopFocus(A);
      .findall(Name, count(_)[artifact_name(Name)], Names);
      .print("left: ", Names);
      inc[artifact_name(a)];
      disposeArtifact(A);
      disposeArtifact(B);
      .print("after disposal: ", .count(count(_)) + .count(other::count(_)) + .count(focusing(_, _, _, _, _, _))).
