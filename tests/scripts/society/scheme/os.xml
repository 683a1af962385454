<organisational-specification id="test" os-version="1.1">
  <structural-specification>
    <role-definitions>
      <role id="boss"/><role id="worker"/>
    </role-definitions>
    <group-specification id="team">
      <roles><role id="boss" min="1" max="1"/><role id="worker" min="1"/></roles>
    </group-specification>
  </structural-specification>
  <functional-specification>
    <scheme id="job">
      <goal id="deliver">
        <argument id="To" value="depot"/>
        <plan operator="sequence">
          <goal id="prepare"/>
          <goal id="make">
            <plan operator="parallel">
              <goal id="cut"/>
              <goal id="find" type="achievement" min="1"/>
            </plan>
          </goal>
          <goal id="send">
            <plan operator="choice"><goal id="post"/><goal id="drive" ttf="1 hour"/></plan>
          </goal>
        </plan>
      </goal>
      <mission id="lead" min="1" max="1"><goal id="prepare"/><goal id="post"/><goal id="deliver"/></mission>
      <mission id="work" min="2" max="2"><goal id="cut"/><goal id="find"/><goal id="drive"/></mission>
    </scheme>
  </functional-specification>
  <normative-specification>
    <norm id="n1" type="obligation" role="boss" mission="lead"/>
    <norm id="n2" type="obligation" role="worker" mission="work" time-constraint="1 minute"/>
  </normative-specification>
</organisational-specification>
