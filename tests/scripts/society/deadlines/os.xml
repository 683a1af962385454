<organisational-specification id="test" os-version="1.1">
  <structural-specification>
    <role-definitions>
      <role id="hand"/>
    </role-definitions>
    <group-specification id="crew"><roles><role id="hand"/></roles></group-specification>
  </structural-specification>
  <functional-specification>
    <scheme id="job">
      <goal id="sweep" ttf="2 hours"/>
      <mission id="cleaning" min="1"><goal id="sweep"/></mission>
    </scheme>
  </functional-specification>
  <normative-specification>
    <norm id="n" type="obligation" role="hand" mission="cleaning" time-constraint="10 minutes"/>
  </normative-specification>
</organisational-specification>
