<organisational-specification id="firm" os-version="1.1">
  <structural-specification>
    <group-specification id="team">
      <properties><property id="visibility" value="own"/></properties>
      <roles>
        <role id="leader" min="1" max="1"/>
        <role id="worker" min="99" max="99"/>
      </roles>
    </group-specification>
  </structural-specification>
  <functional-specification>
    <scheme id="job">
      <properties><property id="visibility" value="own"/></properties>
      <goal id="report">
        <plan operator="sequence">
          <goal id="brief" ttf="1 hour"/>
          <goal id="work" ttf="1 hour"/>
        </plan>
      </goal>
      <mission id="leading" min="1" max="1"><goal id="brief"/><goal id="report"/></mission>
      <mission id="working" min="99" max="99"><goal id="work"/></mission>
    </scheme>
  </functional-specification>
  <normative-specification>
    <norm id="n1" type="obligation" role="leader" mission="leading"/>
    <norm id="n2" type="obligation" role="worker" mission="working"/>
  </normative-specification>
</organisational-specification>
