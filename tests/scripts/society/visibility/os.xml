<organisational-specification id="test" os-version="1.1">
  <structural-specification>
    <role-definitions>
      <role id="hand"/>
    </role-definitions>
    <group-specification id="crew">
      <properties><property id="visibility" value="own"/></properties>
      <roles><role id="hand"/></roles>
    </group-specification>
  </structural-specification>
  <functional-specification>
    <scheme id="job">
      <properties><property id="visibility" value="own"/></properties>
      <goal id="sweep" ttf="2 hours"/>
      <mission id="cleaning" min="2"><goal id="sweep"/></mission>
    </scheme>
  </functional-specification>
  <normative-specification>
    <norm id="n" type="obligation" role="hand" mission="cleaning" time-constraint="10 minutes"/>
  </normative-specification>
</organisational-specification>
